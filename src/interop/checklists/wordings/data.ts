import type { Measure } from "../../../core/gate/measures.js";
import { assetsOf, elementsOf, isNamed, listNamed, step } from "../layout.js";
import { AFTER_UNIT, boundsIn, QUANTITY } from "../quantity.js";
import { type Context, type Groups, ownerOf, type Wording } from "./wording.js";

function countOf(groups: Groups, context: Context): Measure | Measure[] | undefined {
  const { layout, rejects, plain } = context;
  const { noun = "" } = groups;
  const bounds = boundsIn(groups, { isWhole: true, rejects });
  if (!bounds) return undefined;
  if (/^(each|every) /.test(plain)) {
    const owner = ownerOf(context);
    const inner = owner?.lists.find((name) => isNamed(name, noun));
    return owner && inner
      ? { check: "count", each: elementsOf(owner), of: `@${step(inner)}[*]`, ...bounds }
      : undefined;
  }
  const isOfPictures =
    layout.medium === "image" ||
    (/^there are \D*\d+ images\W*$/.test(plain) && !listNamed(layout, noun) && !assetsOf(layout));
  if (/^(image|output|png|jpe?g|picture|file)s?$/.test(noun) && isOfPictures) {
    const formats = /^(png|jpe?g)/.exec(noun)?.slice(1);
    // Several counts in one sentence are of several kinds of picture.
    if ((plain.match(/\b\d+ [a-z-]+ (?:png|jpe?g|image)s\b/g) ?? []).length > 1) return undefined;
    return [
      { check: "count", of: layout.images, ...bounds },
      ...(formats ? [{ check: "type", of: layout.images, oneOf: formats } as const] : []),
    ];
  }
  const list = listNamed(layout, noun);
  return list && { check: "count", of: elementsOf(list), ...bounds };
}

export const DATA_WORDINGS: readonly Wording[] = [
  {
    pattern:
      /\b(?:keeps?|has|have|carries|carry|cites?|includes?) (?:its|their|an?|the) (?:own |exact |valid )?(?:source |page )?(?:url|link)s?\b/,
    bind(_groups, context) {
      const owner = ownerOf(context);
      const field =
        owner?.fields.find((it) => /(url|link)$/i.test(it)) ??
        (owner?.fields.length ? "sourceUrl" : undefined);
      context.use("factual");
      return owner && field !== undefined && { check: "url", of: elementsOf(owner) + step(field) };
    },
  },
  {
    pattern: /\bmaps? all (?<count>\d+) \w+ to (?:valid|existing|known) (?:\w+ )?(?<noun>\w+)/,
    bind({ count, noun = "" }, context) {
      const [owner, targets] = [ownerOf(context), listNamed(context.layout, noun)];
      const ids = owner?.lists.find((name) => isNamed(name, noun));
      if (!owner || !targets || !ids) return undefined;
      const own = { each: elementsOf(owner), of: `@${step(ids)}[*]` };
      return [
        { check: "count", ...own, exactly: Number(count) },
        { check: "resolves", ...own, in: `${elementsOf(targets)}.id` },
      ];
    },
  },
  {
    pattern: /\bat (?:a )?volume (?:of )?(?<level>\d+(?:\.\d+)?)/,
    isAnywhere: true,
    bind({ level }, { layout }) {
      const of = layout.fields.get("volume");
      return of !== undefined && { check: "equals", of, value: Number(level) };
    },
  },
  {
    pattern: /\bspeakers (?:strictly )?alternate\b/,
    bind(_groups, { layout }) {
      const lines = layout.lists.find(({ fields }) => fields.includes("speaker"));
      return lines && { check: "alternates", of: `${elementsOf(lines)}.speaker` };
    },
  },
  {
    pattern: /\b(?:has|have) (?:an?|its own) (?<own>unique |different |distinct )?(?<noun>[a-z]+)(?=\W*$)/,
    bind({ own, noun = "" }, context) {
      const owner = /^(each|every|all) /.test(context.plain) ? ownerOf(context) : undefined;
      const field = owner?.fields.find((it) => it.toLowerCase() === noun);
      if (!owner || !field) return undefined;
      const of = elementsOf(owner) + step(field);
      // To have a surprise or a hook is more than to have text in that field.
      if (!/^(id|name|title|headline|caption|credit|description|date|author|speaker)$/.test(noun))
        return undefined;
      return [{ check: "required", of }, ...(own ? [{ check: "distinct", of } as const] : [])];
    },
  },
  // A count comes last, as any noun can follow a number. Up to two words may stand before the noun.
  ...[0, 1, 2].map(
    (adjectives): Wording => ({
      pattern: new RegExp(
        `${QUANTITY}(?<left>(?:§ |(?!and |or |per |of )[a-z-]+ ){${adjectives}}(?:§ )*)(?<noun>[a-z]+)\\b${AFTER_UNIT}`,
      ),
      inverts: true,
      bind: countOf,
    }),
  ),
];
