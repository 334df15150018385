declare module "icon:*" {
  const outline: string;
  export default outline;
}

declare module "*.css?url" {
  const address: string;
  export default address;
}

declare module "*.css" {}
