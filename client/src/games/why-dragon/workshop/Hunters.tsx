import figure from "icon:hooded-figure";
import type { HuntPack, PackHunter } from "../../../generated/why-dragon-pack";
import { Icon } from "../../../ui/Icon";
import { usePack } from "../../../workshop/context";
import { Ink, PackField, PackPicture, useFigures } from "../../../workshop/kit/fields";
import { AddButtons, ItemTools } from "../../../workshop/kit/lists";
import type { Path } from "../../../workshop/paths";
import { STATS } from "../hunt";
import { Prose } from "./Prose";

export function Hunters() {
  const { pack, readyMade } = usePack<HuntPack>();
  return (
    <>
      {!pack.hunters.length && (
        <p class="unready">With no Hunters here, players take the ready-made ones, or make their own.</p>
      )}
      <div class="written-grid">
        {pack.hunters.map((_, at) => (
          <Hunter key={at} path={["hunters", at]} />
        ))}
      </div>
      <AddButtons<PackHunter>
        path={["hunters"]}
        noun="Hunter"
        blank={{ name: "A new Hunter", goal: "Glory", body: 1, wits: 0, soul: 0 }}
        models={readyMade.hunters}
        detail={(hunter) => `${hunter.hunter_class}, for ${hunter.goal}`}
      />
      {pack.hunters.length > 0 && <PackField path={["hunters_start"]} />}
    </>
  );
}

function Hunter({ path }: { path: Path }) {
  const [total] = useFigures(path);
  return (
    <section class="leaf stack written-hunter">
      <div class="hunter-heading">
        <PackPicture path={[...path, "portrait"]} label="Add a portrait" use="portrait">
          <Icon of={figure} />
        </PackPicture>
        <div>
          <Ink path={[...path, "name"]} label="Hunter’s name" class="heading" />
          <Ink path={[...path, "hunter_class"]} placeholder="Class, such as Knight" />
          <Ink path={[...path, "look"]} class="flavour" />
        </div>
      </div>
      <Prose path={[...path, "goal"]} example="Glory, Greed, Knowledge, Love, Oath, Power or Vengeance" />
      <Ink path={[...path, "why"]} class="flavour" placeholder="Why would they fight a dragon?" />
      {STATS.map((stat) => (
        <PackField key={stat} path={[...path, stat]} />
      ))}
      <div class="row spread">
        <small>{total}</small>
        <ItemTools path={path} noun="Hunter" />
      </div>
    </section>
  );
}
