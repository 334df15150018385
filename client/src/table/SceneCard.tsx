import { Picture } from "../ui/Picture";

type Scene = { text: string; image: string; notes: string };

/** How a prepared fight or battle opens. Once it is under way, it is `folded`. */
export function SceneCard({ scene, folded }: { scene: Scene | null; folded?: boolean }) {
  if (!scene || !(scene.text || scene.image || scene.notes)) return null;
  const card = (
    <div class="scene-card">
      <Picture image={scene.image} />
      {scene.text && <p>{scene.text}</p>}
      {scene.notes && (
        <small>
          <b>For your eyes only:</b> {scene.notes}
        </small>
      )}
    </div>
  );
  if (!folded) return card;
  return (
    <details>
      <summary>{scene.notes ? "The scene, and your notes" : "The scene"}</summary>
      {card}
    </details>
  );
}
