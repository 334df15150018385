import type { LogEntry } from "../../generated/protocol";

export type Effect = NonNullable<LogEntry["effect"]>;

/** A tone, or filtered noise, that slides from one pitch to another. Times are in seconds. */
type Voice = {
  wave: OscillatorType | "noise";
  from: number;
  to?: number;
  at?: number;
  long: number;
  loud?: number;
};

const VOLUME = 0.09;

const notes = (pitches: number[], gap: number, long: number): Voice[] =>
  pitches.map((from, place) => ({ wave: "triangle", from, at: place * gap, long, loud: 0.7 }));

const VOICES: Record<Effect, Voice[]> = {
  hit: [
    { wave: "noise", from: 3200, to: 900, long: 0.12 },
    { wave: "triangle", from: 190, to: 70, long: 0.16 },
  ],
  miss: [{ wave: "noise", from: 700, to: 2400, long: 0.18, loud: 0.5 }],
  hurt: [
    { wave: "sine", from: 130, to: 45, long: 0.28, loud: 1.6 },
    { wave: "noise", from: 500, to: 150, long: 0.14 },
  ],
  flame: [{ wave: "noise", from: 260, to: 1100, long: 0.9, loud: 1.6 }],
  unveil: notes([392, 466, 587, 740], 0.08, 0.6),
  heal: notes([523, 659], 0.12, 0.5),
  treasure: notes([1319, 1760, 2093], 0.06, 0.22),
  fall: [{ wave: "triangle", from: 160, to: 40, long: 0.8, loud: 1.3 }],
  victory: notes([392, 523, 659, 784], 0.16, 1.1),
  defeat: notes([294, 262, 233, 196], 0.3, 1.1),
};

let context: AudioContext | undefined;

/** A browser makes sound only after a tap, and Safari only if it was begun during one. */
export function wakeAudio(): void {
  if (!("AudioContext" in window)) return;
  context ??= new AudioContext();
  if (context.state !== "running") context.resume().catch(() => {});
}

export function sound(effect: Effect): void {
  if (context?.state === "running") for (const voice of VOICES[effect]) sing(context, voice);
}

function sing(audio: AudioContext, { wave, from, to = from, at = 0, long, loud = 1 }: Voice): void {
  const [start, gain] = [audio.currentTime + at, new GainNode(audio, { gain: 0 })];
  const source = wave === "noise" ? noise(audio, long) : new OscillatorNode(audio, { type: wave });
  const pitched =
    source instanceof OscillatorNode ? source : new BiquadFilterNode(audio, { type: "bandpass" });
  if (pitched !== source) source.connect(pitched);
  pitched.connect(gain).connect(audio.destination);
  pitched.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, start + long);
  gain.gain
    .setValueAtTime(0, start)
    .linearRampToValueAtTime(VOLUME * loud, start + long / 12)
    .exponentialRampToValueAtTime(0.0001, start + long);
  source.start(start);
  source.stop(start + long);
}

function noise(audio: AudioContext, seconds: number): AudioBufferSourceNode {
  const buffer = audio.createBuffer(1, Math.ceil(audio.sampleRate * seconds), audio.sampleRate);
  const samples = buffer.getChannelData(0);
  for (let at = 0; at < samples.length; at++) samples[at] = Math.random() * 2 - 1;
  return new AudioBufferSourceNode(audio, { buffer });
}
