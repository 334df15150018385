import { useStored } from "../../ui/stored";
import { useTable } from "../context";

/** Each is on at a solo table and off at others, until the player says otherwise. */
export const useSound = () => useStored("sound", useTable().table.solo);
export const useVibration = () => useStored("vibration", useTable().table.solo);
