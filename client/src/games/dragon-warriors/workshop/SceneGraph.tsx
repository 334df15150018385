import type { PackScene as Scene } from "../../../generated/dragon-warriors-pack";
import type { Finding } from "../../../generated/packs";
import { counted } from "../../../ui/words";
import { useFindings } from "../../../workshop/kit/fields";
import { type Path, pathKey } from "../../../workshop/paths";
import { exitsOf } from "./course";
import { Graph, type GraphEdge, type GraphNode } from "./Graph";
import { PARTS } from "./Parts";

const ENDINGS = {
  victory: { title: "Victory", ending: "good", parts: [] },
  defeat: { title: "Defeat", ending: "bad", parts: [] },
} satisfies Record<string, GraphNode>;

/** A word for what the server finds in the course of an adventure, by its level and its field within the scene. */
const FLAGS: Record<string, string> = {
  "mistake ": "No way out",
  "warning ": "Unreachable",
  "warning choices": "Dead end",
};

function flagOf(findings: Finding[], depth: number): GraphNode["flag"] {
  if (!findings.length) return undefined;
  const mistakes = findings.filter(({ level }) => level === "mistake");
  const [level, worst] = mistakes.length ? ["mistake", mistakes] : ["warning", findings];
  const named = findings.map((one) => FLAGS[`${one.level} ${pathKey(one.path.slice(depth))}`]).find(Boolean);
  return { level, text: named ?? counted(worst.length, level) };
}

type Props = { path: Path; scenes: Scene[]; open: number; onOpen: (scene: number) => void };

/** The scenes at a path as a graph, marked with what the server found in each. */
export function SceneGraph({ path, scenes, open, onOpen }: Props) {
  const findings = useFindings(path, true);
  const nodes: GraphNode[] = scenes.map((scene, at) => ({
    title: scene.title.trim() || "Untitled",
    parts: PARTS.filter((part) => part.isIn(scene)),
    flag: flagOf(
      findings.filter((one) => one.path[path.length] === at),
      path.length + 1,
    ),
  }));
  // Each ending is drawn under its own scene, which spares the graph a long line from every one.
  const edges = scenes.flatMap((_, from) =>
    exitsOf(scenes, from).map(
      ({ to, ...exit }): GraphEdge => ({
        ...exit,
        from,
        to: typeof to === "number" ? to : nodes.push(ENDINGS[to]) - 1,
      }),
    ),
  );
  return <Graph nodes={nodes} edges={edges} open={open} onOpen={onOpen} />;
}
