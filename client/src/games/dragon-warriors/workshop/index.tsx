import type { EditorTab } from "../../../workshop/context";
import address from "./style.css?url";

export const sheet = address;
export const tabs: EditorTab[] = [];
