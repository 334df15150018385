// The ways between an adventure's scenes, and the edits that keep them whole.
import type { PackScene as Scene, Way } from "../../../generated/dragon-warriors-pack";
import { unusedName } from "../../../workshop/references";

export type Ending = NonNullable<Scene["ending"]>;
/** A scene's place in its adventure, which is -1 if no scene has the title that was given. */
type Destination = number | Ending;
type Exit = { to: Destination; label: string; kind: "next" | "success" | "failure" | "choice" };

export const UNTITLED = "New scene";

/** With no title, a way leads to the scene that is written next. */
export function destination(scenes: Scene[], from: number, title: string): Destination {
  if (title) return scenes.findIndex((scene) => scene.title === title);
  return from + 1 < scenes.length ? from + 1 : "victory";
}

/** A choice can lead only to a scene. */
export function wayTo(scenes: Scene[], from: number, way: Way): number {
  const to = destination(scenes, from, way.to);
  return typeof to === "number" ? to : -1;
}

export const isGuarded = (way: Way): boolean => Boolean(way.needs || way.coin || way.profession);

export const canFail = (scene: Scene): boolean => scene.task !== null || scene.foes.length > 0;

export function exitsOf(scenes: Scene[], from: number): Exit[] {
  const scene = scenes[from] as Scene;
  const to = (title: string) => destination(scenes, from, title);
  const fails = scene.on_failure && canFail(scene);
  const exits: Exit[] = [];
  if (scene.ending || !scene.choices.length) {
    const onward = scene.ending ?? to(scene.next);
    exits.push(
      fails ? { to: onward, label: "Success", kind: "success" } : { to: onward, label: "", kind: "next" },
    );
  } else {
    for (const way of scene.choices)
      exits.push({ to: wayTo(scenes, from, way), label: way.label, kind: "choice" });
    if (scene.next && scene.choices.every(isGuarded))
      exits.push({ to: to(scene.next), label: "Otherwise", kind: "next" });
  }
  if (fails) exits.push({ to: to(scene.on_failure), label: "Failure", kind: "failure" });
  return exits.filter((exit) => exit.to !== -1);
}

export const newScene = (scenes: Scene[], blank: Scene, title = UNTITLED): Scene => ({
  ...blank,
  title: unusedName(
    title,
    scenes.map((scene) => scene.title),
  ),
});

/** The same adventure with every way written out, so that scenes can be added and moved without turning any aside. */
function spelledOut(scenes: Scene[]): Scene[] {
  return scenes.map((scene, at) => {
    const following = scenes[at + 1]?.title ?? "";
    if (scene.ending) return scene;
    if (scene.choices.length)
      return { ...scene, choices: scene.choices.map((way) => ({ ...way, to: way.to || following })) };
    const next = scene.next || following;
    return { ...scene, next, ending: next ? null : "victory" };
  });
}

/** The scenes after an edit, and the one that it leaves open. */
export type Edited = { scenes: Scene[]; open: number };
export type Edit = (scenes: Scene[], at: number, blanks: { scene: Scene; way: Way }) => Edited;

const onwardOf = ({ ending, choices, next }: Scene) => ({ ending, choices, next });

/** A new scene that ends the adventure, with the scene at `at` changed by `link` to lead there. */
export const branch =
  (link: (scene: Scene, title: string) => Partial<Scene>): Edit =>
  (written, at, blanks) => {
    const scenes = spelledOut(written);
    const scene = scenes[at] as Scene;
    const added: Scene = { ...newScene(scenes, blanks.scene), ending: "victory" };
    return {
      scenes: [...scenes.with(at, { ...scene, ...link(scene, added.title) }), added],
      open: scenes.length,
    };
  };

/** A new scene between this one and whatever followed it. */
export const addNext: Edit = (written, at, blanks) => {
  const scenes = spelledOut(written);
  const scene = scenes[at] as Scene;
  const added = { ...newScene(scenes, blanks.scene), ...onwardOf(scene) };
  const before = { ...scene, ending: null, choices: [], next: added.title };
  return { scenes: scenes.toSpliced(at, 1, before, added), open: at + 1 };
};

const ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth"];
const wayLabel = (place: number): string => `Take the ${ORDINALS[place] ?? "other"} way`;

/** One more choice, which leads to a new scene. A scene that had none gets two, and the first keeps its old way on. */
export const addChoice: Edit = (written, at, blanks) => {
  let scenes = spelledOut(written);
  const scene = scenes[at] as Scene;
  const isFork = !scene.ending && scene.choices.length > 0;
  const onward = isFork
    ? { ending: "victory" as const }
    : { ending: scene.ending, next: scene.ending ? "" : scene.next };
  const choices = isFork ? [...scene.choices] : [];
  const offer = (to: string) => {
    const taken = choices.map(({ label }) => label);
    choices.push({ ...blanks.way, label: unusedName(wayLabel(choices.length), taken), to });
  };
  if (!isFork && !scene.ending) offer(scene.next);
  do {
    const added = { ...newScene(scenes, blanks.scene), ...onward };
    scenes = [...scenes, added];
    offer(added.title);
  } while (choices.length < 2);
  return {
    scenes: scenes.with(at, { ...scene, ending: null, next: isFork ? scene.next : "", choices }),
    open: at,
  };
};

/** Without its last choice, a fork leads on to where that choice did. */
export const removeChoice =
  (place: number): Edit =>
  (scenes, at) => {
    const scene = scenes[at] as Scene;
    const choices = scene.choices.toSpliced(place, 1);
    const next = choices.length ? scene.next : (scene.choices[place]?.to ?? "");
    return { scenes: scenes.with(at, { ...scene, choices, next }), open: at };
  };

/** Whatever led to the scene now leads where it did. A choice that is left with nowhere to go goes too. */
export const removeScene: Edit = (written, at, blanks) => {
  const all = spelledOut(written);
  const gone = all[at] as Scene;
  const rest = all.toSpliced(at, 1);
  const remains = (title: string) => rest.some((scene) => scene.title === title);
  const isLost = (title: string) => title === gone.title && !remains(title);
  const ways = gone.ending ? [] : gone.choices.filter((way) => remains(way.to));
  const heir = gone.ending ? "" : (ways[0]?.to ?? (remains(gone.next) ? gone.next : ""));
  const follow = (title: string) => (isLost(title) ? heir : title);
  const scenes = rest.map((scene): Scene => {
    const choices = scene.choices.flatMap((way) =>
      isLost(way.to) && !heir ? [] : { ...way, to: follow(way.to) },
    );
    const kept = { ...scene, choices, next: follow(scene.next), on_failure: follow(scene.on_failure) };
    if (scene.ending || choices.length) return kept;
    if (isLost(scene.next) && ways.length) return { ...kept, choices: ways, next: follow(gone.next) };
    return kept.next ? kept : { ...kept, ending: gone.ending ?? "victory" };
  });
  const start = scenes.findIndex((scene) => scene.title === heir);
  if (at === 0 && start > 0) return startHere(scenes, start, blanks);
  const before = rest.findIndex((scene) =>
    [scene.next, scene.on_failure, ...scene.choices.map(({ to }) => to)].some(isLost),
  );
  return { scenes, open: Math.max(0, before) };
};

export const startHere: Edit = (written, at) => {
  const scenes = spelledOut(written);
  return { scenes: [scenes[at] as Scene, ...scenes.toSpliced(at, 1)], open: 0 };
};

/** A copy follows its original, since most adventures are a chain. */
export const copyScene: Edit = (written, at, blanks) => {
  const { scenes, open } = addNext(written, at, blanks);
  const [original, added] = [scenes[at], scenes[open]] as [Scene, Scene];
  const copy = { ...newScene(scenes, original, original.title), ...onwardOf(added) };
  return { scenes: scenes.toSpliced(at, 2, { ...original, next: copy.title }, copy), open };
};
