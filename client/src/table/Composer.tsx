import { Glyph } from "../parts/Icon";
import { useDraft, useTable } from "./context";

const ROLL = /^\/(s)?r(?:oll)?(?=\s|\d|d[\d%]|$)\s*(.*)$/is;

/** Chat: as yourself, in character or in a whisper. "/r 2d6" rolls, and "/sr 2d6" rolls in secret. */
export function Composer() {
  const { you, seats, cast, send } = useTable();
  const [text, setText, sent] = useDraft("chat", "");
  const [chosen, setChosen] = useDraft("voice", "");
  const voices = [
    { id: "", label: `As ${you.name}, out of character`, args: {} },
    ...cast
      .filter((member) => member.seat === you.seat)
      .map(({ id, name }) => ({
        id: `as ${id}`,
        label: `As ${name}, in character`,
        args: { character: id },
      })),
    ...seats
      .filter((seat) => seat.id !== you.seat && seat.role !== "spectator")
      .map(({ id, name }) => ({ id: `to ${id}`, label: `Whisper to ${name}`, args: { to: id } })),
  ];
  // A whisper whose hearer has left must not go to everyone instead.
  const voice = voices.find(({ id }) => id === chosen);

  function submit(event: Event) {
    event.preventDefault();
    const roll = ROLL.exec(text.trim());
    // A roll made in a whisper goes as speech, so that it stays between the two.
    if (roll && (roll[1] || !chosen)) sent(send("roll", { formula: roll[2], secret: Boolean(roll[1]) }));
    else if (text.trim() && voice) sent(send("say", { text: text.trim(), ...voice.args }));
  }

  return (
    <form class="composer" onSubmit={submit}>
      <select aria-label="Speak" value={chosen} onChange={(event) => setChosen(event.currentTarget.value)}>
        {!voice && <option value={chosen}>Choose how to speak</option>}
        {voices.map(({ id, label }) => (
          <option key={id} value={id}>
            {label}
          </option>
        ))}
      </select>
      <textarea
        aria-label="Message"
        placeholder="Say something, or /r 2d6+1"
        rows={1}
        maxLength={4000}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
        onKeyDown={(event) => event.key === "Enter" && !event.shiftKey && !event.isComposing && submit(event)}
      />
      <button type="submit" aria-label="Send">
        <Glyph of="send" />
      </button>
    </form>
  );
}
