import { useState } from "preact/hooks";
import { Link } from "../../app/Link";
import { Loading } from "../../app/pages/Page";
import { CampaignContext } from "../../campaign/context";
import { type Opening, useOpened } from "../../campaign/opened";
import { useRead, useSource } from "../../campaign/reading";
import sheet from "../../campaign/styles/index.css?url";
import { NextTable, OtherPowers, PressingPowers } from "../../campaign/tables/TablePowers";
import type { CampaignPage, TableCard } from "../../generated/campaigns";
import { Notice, NoticeContext } from "../../ui/Notice";
import { listed } from "../../ui/words";
import { useTable } from "../context";

/** All that this member may do about the table as a whole, by the controls of the campaign's own pages. */
export function CampaignPanel() {
  const { table, game, campaign = "", token } = useTable();
  const source = useSource(campaign, token);
  const page = useRead<CampaignPage>(source, "");
  const card = useRead<TableCard>(source, `/tables/${table.id}`);
  return (
    <>
      <link rel="stylesheet" href={new URL(sheet, import.meta.url).href} />
      {page.value && card.value ? (
        <Powers source={source} standing={page.value} game={game} card={card.value} />
      ) : (
        <Loading error={(page.failure ?? card.failure)?.message} />
      )}
    </>
  );
}

function Powers({ card, ...opening }: Opening & { card: TableCard }) {
  const { game, token, open } = useTable();
  const [refusal, setRefusal] = useState("");
  // The table itself shows what has been done.
  const campaign = useOpened(opening, () => open(null), setRefusal);
  const { id, title } = campaign.campaign;
  return (
    <CampaignContext.Provider value={campaign}>
      <NoticeContext.Provider value={{ text: refusal, dismiss: () => setRefusal("") }}>
        <Notice />
        <p>
          {card.closed
            ? `This table has closed, and its characters are back on the roster of “${title}”.`
            : `Its characters are lent by “${title}”, and go home when it closes. ${card.referee_name || "The autopilot"} is its ${game.referee}.`}
        </p>
        {!card.closed && card.agreed_to_close.length > 0 && (
          <p>{listed(card.agreed_to_close)} would stop it unfinished.</p>
        )}
        <NextTable table={card} />
        <div class="row fill">
          <PressingPowers table={card} />
        </div>
        <OtherPowers table={card} />
        <Link class="button bare" to={`campaign/${id}/table/${card.id}`} token={token}>
          Its history, in the campaign
        </Link>
      </NoticeContext.Provider>
    </CampaignContext.Provider>
  );
}
