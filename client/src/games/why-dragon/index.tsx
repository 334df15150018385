export { default as sheet } from "./style.css?url";

export const Screen = () => null;
