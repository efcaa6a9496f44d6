import { wholeVersion } from "#shared/review.ts";
import { refOf } from "#web/live/issue-ref.ts";
import { getAhead } from "#web/live/request.ts";

/** For a page that opens on a review. If this fails, the screen asks again and says why. */
export async function readReviewAhead(): Promise<void> {
  const params = refOf(new URLSearchParams(location.search).get("item") ?? "");
  if (!params.id) return;
  const { work } = await getAhead("GET /projects/:project/issues/:id/review", { params });
  const version = wholeVersion(work);
  if (version) await getAhead("GET /projects/:project/issues/:id/diff", { params, query: { version } });
}
