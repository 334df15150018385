import type { ComponentChildren } from "preact";
import type { Handout } from "../../generated/packs";
import type { HandoutCard } from "../../generated/protocol";
import { Chips } from "../../ui/Fields";
import { Form, Submit } from "../../ui/Form";
import { listed } from "../../ui/words";
import { useDraft, useTable } from "../context";

const EVERYONE = "everyone";

/** Says who has a handout. */
export function useHolders(): (card: HandoutCard) => string {
  const { seats, presides } = useTable();
  return ({ to }) => {
    if (!to) return "Shown to everyone";
    const names = seats.filter(({ id }) => to.includes(id)).map(({ name }) => name);
    return presides ? `Shown to ${listed(names) || "someone who has left"}` : "Shown to you in private";
  };
}

type Props = {
  handout: Handout;
  /** The seats that have it already. With any, nobody is chosen at first. */
  having?: string[];
  onDone: () => void;
  children?: ComponentChildren;
};

/** A form that asks who is to see a handout, and shows it to them. */
export function ShowTo({ handout, having, onDone, children }: Props) {
  const { seats, you, send } = useTable();
  // It is kept with the text, so that a reload cannot turn a private letter into a public one.
  const draft = children ? "handout-to" : `handout-to.${handout.title}`;
  const [picked, setPicked, sent] = useDraft<string[]>(draft, having ? [] : [EVERYONE]);
  const others = seats.filter(({ id }) => id !== you.seat && !having?.includes(id));
  const chosen = others.filter(({ id }) => picked.includes(id));
  const toAll = picked.includes(EVERYONE);
  const whom = toAll ? "everyone" : listed(chosen.map(({ name }) => name));
  function pick(value: string | number) {
    const rest = picked.filter((one) => one !== value && one !== EVERYONE && value !== EVERYONE);
    setPicked(picked.includes(String(value)) ? rest : [...rest, String(value)]);
  }
  const show = () =>
    Boolean(whom) &&
    sent(send("show_handout", { ...handout, to: toAll ? null : chosen.map(({ id }) => id) }));
  return (
    <Form onSubmit={show} onDone={onDone}>
      {children}
      <Chips
        label={having ? "Who else sees it" : "Who sees it"}
        choices={[{ id: EVERYONE, name: "Everyone" }, ...others].map(({ id, name }) => ({
          value: id,
          label: name,
          hint: "",
        }))}
        chosen={picked}
        onPick={pick}
      />
      <Submit unready={!whom}>{whom ? `Show to ${whom}` : "Choose who sees it"}</Submit>
    </Form>
  );
}
