import { Picture } from "../ui/Picture";

type Scene = { opening: string; image: string; note: string };

/** How a prepared fight or battle opens. Once it is under way, it is `folded`. */
export function SceneCard({ scene, folded }: { scene: Scene | null; folded?: boolean }) {
  if (!scene || !(scene.opening || scene.image || scene.note)) return null;
  const card = (
    <div class="scene-card">
      <Picture image={scene.image} />
      {scene.opening && <p>{scene.opening}</p>}
      {scene.note && (
        <small>
          <b>For your eyes only:</b> {scene.note}
        </small>
      )}
    </div>
  );
  if (!folded) return card;
  return (
    <details>
      <summary>{scene.note ? "The scene, and your note" : "The scene"}</summary>
      {card}
    </details>
  );
}
