import type { ComponentChildren } from "preact";
import { Text } from "../ui/Fields";
import { Form, Submit } from "../ui/Form";
import { recall, useStored } from "../ui/stored";

/** The name last given in this browser, if any. */
export const knownName = (): string => recall("name", "").trim();

export function YourName({ referee }: { referee: string }) {
  const [name, setName] = useStored("name", "");
  const hint = `You are the ${referee}. Your players and the chronicle know you by this.`;
  return (
    <Text label="Your name" hint={hint} placeholder="Optional" most={80} value={name} onChange={setName} />
  );
}

type Props = { referee: string; onStart: () => unknown; children?: ComponentChildren };

/** The last step before a table that is started away from the home page. */
export function NameAndStart({ referee, onStart, children }: Props) {
  return (
    <Form onSubmit={onStart}>
      <YourName referee={referee} />
      {children}
      <Submit>Start the table</Submit>
    </Form>
  );
}
