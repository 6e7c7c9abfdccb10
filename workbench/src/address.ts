// Which view the address asks for.

export const VIEWS = ["explore", "labs", "lesson", "lab"] as const;
export type ViewName = (typeof VIEWS)[number];

/** What follows the `#`. */
export function addressFields(): URLSearchParams {
  return new URLSearchParams(location.hash.slice(1));
}

export function currentView(): ViewName {
  const fields = addressFields();
  if (fields.has("lab")) return "lab";
  if (fields.has("lesson") || fields.has("reference")) return "lesson";
  if (fields.has("course") || fields.has("labs")) return "labs";
  return "explore";
}

/** A lesson or a lab. The id is a built-in lab's name, or the name of a file in labs/. */
export type Stop = { kind: "lesson" | "lab"; id: string };

export function linkTo({ kind, id }: Stop): string {
  return `#${new URLSearchParams({ [kind]: id })}`;
}
