import talk from "icon:talk";
import type { ComponentChildren } from "preact";
import { Text } from "../../ui/Fields";
import { type EditorTab, shapeAt, usePack } from "../context";
import { type Path, valueAt } from "../paths";
import { At } from "./fields";

export function Voices({ children, at = ["lines"] }: { children?: ComponentChildren; at?: Path }) {
  const { pack, readyMade, shape, set } = usePack();
  const { fields = [], longest = {} } = shapeAt(shape, at) ?? {};
  return (
    <section class="leaf stack">
      <p>
        {children ??
          "What the autopilot’s characters say, and a ladder’s own words, one to a line. Where you write none, they use the ready-made."}
      </p>
      <div class="pack-columns">
        {fields.map(({ name, label, hint }) => {
          const path = [...at, name];
          return (
            <At key={name} path={path}>
              <Text
                label={label}
                hint={hint}
                rows={4}
                placeholder={(valueAt(readyMade, ["lines", name]) as string[]).slice(0, 2).join("\n")}
                value={(valueAt(pack, path) as string[]).join("\n")}
                onChange={(text) => set(path, text ? text.split("\n").slice(0, longest[name]) : [])}
              />
            </At>
          );
        })}
      </div>
    </section>
  );
}

export const VOICES: EditorTab = { id: "lines", label: "Voices", icon: talk, holds: ["lines"], Part: Voices };
