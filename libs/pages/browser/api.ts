export type Json = Record<string, unknown>;

/** A refusal, in words for the person at the page. */
export class Refusal extends Error {}

function inWords(body: Json): string {
  if (typeof body.retryAfterSeconds !== 'number') return String(body.message);
  const minutes = Math.ceil(body.retryAfterSeconds / 60);
  return `Too many attempts. Please try again in about ${minutes === 1 ? 'a minute' : `${minutes} minutes`}.`;
}

export async function post(path: string, body: Json): Promise<Json> {
  const response = await fetch(path, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify(body),
  });
  const answer = (await response.json()) as Json;
  if (!response.ok) throw new Refusal(inWords(answer));
  return answer;
}
