import campfire from "icon:campfire";
import roundTable from "icon:round-table";
import scroll from "icon:scroll-unfurled";
import friends from "icon:three-friends";
import helm from "icon:visored-helm";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useTitle } from "../app/routes";
import { useTheme } from "../app/theme";
import { accentOf, emblemOf } from "../games";
import { Glyph, Icon } from "../ui/Icon";
import { Notice } from "../ui/Notice";
import { DialogButton } from "./Command";
import { useCampaign } from "./context";
import { SettingsHint } from "./Discord";
import { awaits } from "./tables/TableCard";

/** Each tab's address comes first among the pages that it stands for. */
const TABS = [
  { label: "Home", icon: campfire, pages: ["", "queue", "requests"] },
  { label: "Roster", icon: helm, pages: ["characters", "character", "new", "revise"] },
  { label: "Tables", icon: roundTable, pages: ["tables", "table", "set-up", "from-pack", "challenge"] },
  { label: "Members", icon: friends, pages: ["members", "member"] },
  { label: "History", icon: scroll, pages: ["history"] },
];

type Props = { route: string[]; trouble?: string; announced: string; children: ComponentChildren };

export function Frame({ route, trouble, announced, children }: Props) {
  const { campaign, game, tables, characters, counts, isStaff, href } = useCampaign();
  const main = useRef<HTMLElement>(null);
  const awaiting =
    tables.filter(awaits).length +
    characters.filter(({ status }) => status === "returned").length +
    (isStaff ? counts.submissions + counts.requests : 0);
  useTitle(`${awaiting ? "▶ " : ""}${campaign.title}`);
  useKeptScroll(route.join("/"), () => main.current?.focus({ preventScroll: true }));
  return (
    <div class="campaign-frame" {...accentOf(game.id)}>
      <header class="campaign-bar">
        <a class="campaign-name" href={href()}>
          <Icon of={emblemOf(game.id)} />
          <b>{campaign.title}</b>
        </a>
        <nav aria-label="Campaign">
          {TABS.map(({ label, icon, pages }) => (
            <a
              key={label}
              href={pages[0] ? href(pages[0]) : href()}
              aria-current={pages.includes(route[0] ?? "") ? "page" : undefined}
            >
              <Icon of={icon} />
              {label}
              {!pages[0] && awaiting > 0 && (
                <span class="tab-count">
                  {awaiting}
                  <span class="unseen"> for you</span>
                </span>
              )}
            </a>
          ))}
        </nav>
        <Menu key={route.join("/")} />
      </header>
      <main ref={main} tabIndex={-1}>
        {children}
      </main>
      <div class="campaign-notices">
        <Notice />
        <p role="status" class={announced || trouble ? "announced" : undefined}>
          {announced || (trouble && `This page may be out of date. ${trouble}`)}
        </p>
      </div>
    </div>
  );
}

/** A page that is opened starts at its top, and one that is returned to is where it was left. */
function useKeptScroll(place: string, onMoved: () => void): void {
  const { token } = useCampaign();
  const tops = useRef(new Map<string, number>()).current;
  useLayoutEffect(() => {
    const address = location.hash;
    if (tops.size) onMoved();
    scrollTo(0, history.state?.visited ? (tops.get(place) ?? 0) : 0);
    history.replaceState({ ...history.state, token, visited: true }, "");
    const note = () => location.hash === address && tops.set(place, scrollY);
    note();
    addEventListener("scroll", note);
    return () => removeEventListener("scroll", note);
  }, [place]);
}

function Menu() {
  const { campaign, game, you, isStaff, href } = useCampaign();
  const theme = useTheme();
  const label = (
    <>
      <Glyph of="menu" />
      <span class="unseen">Campaign menu</span>
    </>
  );
  const link = (to: string, text: string, hint: ComponentChildren) => (
    <a class="button offer" href={to}>
      {text}
      <small>{hint}</small>
    </a>
  );
  return (
    <DialogButton name="menu" label={label} title={campaign.title} class="bare">
      {(close) => (
        // biome-ignore lint/a11y/useKeyWithClickEvents: Enter on a link is a click too.
        <nav class="offers" aria-label="More" onClick={close}>
          {link(href("member", you.id), `You, ${you.name}`, "Your link for another device, and your name")}
          {isStaff && link(href("queue"), "The queue", "Submissions and requests")}
          {isStaff && link(href("settings"), "Settings", <SettingsHint />)}
          {link(href("rulings"), "Rulings", `How ${game.title} is played here`)}
          {link("#/", "Wyrmtable", "Your other tables and campaigns")}
          <button type="button" onClick={theme.swap}>
            {theme.other}
          </button>
        </nav>
      )}
    </DialogButton>
  );
}
