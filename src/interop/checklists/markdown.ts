// A checklist in Markdown or plain text: headings are stages, and list items and table rows are sentences.
import { fromMarkdown } from "mdast-util-from-markdown";
import { addEntry, doubtedBy, type Entry, markedBy, type Source } from "./source.js";

type Block = ReturnType<typeof fromMarkdown>["children"][number];
type Inline = { type: string; value?: string; alt?: string | null; children?: Inline[] };

/** A tick that is already there is somebody's word, and settles nothing. */
const BOX = /^(?:\[[ xX✓-]?\]|[☐☑☒✅✓✔□▢•◦▪·])\uFE0F?\s*/u;
const FRONT_MATTER = /^---\n(?:[\w-]+:.*\n)+---\n/;
const TABLE_RULE = /^\s*\|?[\s:|-]*-[\s:|-]*$/;
const NO_STAGE = "checks";
const SENTENCE_COLUMN = /check|item|rule|criteri|requirement|description|standard/i;

function textOf(node: Inline): string {
  if (node.type === "html")
    return /^<(br|\/?(b|i|u|em|strong|span|sub|sup|kbd|input))\b|^<!--/i.test(node.value ?? "")
      ? " "
      : (node.value ?? "");
  return node.type === "break" ? "\n" : (node.value ?? node.alt ?? node.children?.map(textOf).join("") ?? "");
}

const oneLine = (text: string) => text.replace(/\s+/g, " ").trim();

class Reading {
  readonly source: Source = { stages: [], notes: [] };
  private stage = NO_STAGE;
  /** The title, and the headings above the stage's own. */
  private headings: string[] = [];
  private readonly prose: string[] = [];

  constructor(private readonly hasLists: boolean) {}

  private add(written: string, leadIn = ""): void {
    const text = oneLine(written).replace(BOX, "");
    if (!/[\p{L}\p{N}]/u.test(text)) return;
    const rejects = [this.stage, ...this.headings].some((heading) => markedBy(heading, text).rejects);
    const isLedIn = markedBy(leadIn.replace(/:$/, "")).rejects;
    const own = this.stage === NO_STAGE ? (this.source.title ?? "") : this.stage;
    const marks: Partial<Entry> =
      rejects || isLedIn ? { rejects: true } : { ...markedBy(this.stage), ...doubtedBy(own, text) };
    addEntry(this.source, this.stage, {
      text: leadIn && !marks.rejects ? `${leadIn} ${text}` : text,
      ...marks,
    });
  }

  private table([header = "", _rule, ...rows]: string[]): void {
    const cellsOf = (row: string) =>
      row
        .replace(/^\s*\||\|\s*$/g, "")
        .split("|")
        .map((cell) => cell.trim());
    const column = cellsOf(header).findIndex((name) => SENTENCE_COLUMN.test(name));
    for (const cells of rows.map(cellsOf)) {
      const others = cells.filter(
        (cell, at) => at !== column && /\p{L}{2}|\d\D/u.test(cell.replace(BOX, "")),
      );
      const isSentence = (cells[column] ?? "").split(" ").length > 2 && !/\d/.test(others.join());
      this.add(isSentence ? (cells[column] ?? "") : [cells[column], ...others].filter(Boolean).join(": "));
      if (isSentence) this.prose.push(...others.filter((cell) => cell.split(" ").length > 2));
    }
  }

  /** An item that ends in a colon opens each of the items under it. */
  private list(list: Extract<Block, { type: "list" }>, leadIn: string): void {
    for (const { children } of list.children) {
      const own = oneLine(
        children
          .filter(({ type }) => type !== "list")
          .map(textOf)
          .join(" "),
      ).replace(BOX, "");
      const nested = children.filter((child) => child.type === "list");
      const opens = nested.length > 0 && own.endsWith(":");
      if (!opens) this.add(own, leadIn);
      for (const child of nested) this.list(child, opens ? oneLine(`${leadIn} ${own}`) : leadIn);
    }
  }

  private paragraph(block: Block, isBeforeList: boolean): string {
    const lines = textOf(block).split("\n");
    const [only] = block.type === "paragraph" && block.children.length === 1 ? block.children : [];
    if (lines[0]?.includes("|") && TABLE_RULE.test(lines[1] ?? "")) this.table(lines);
    else if (
      isBeforeList &&
      lines.length === 1 &&
      (only?.type === "strong" || /^(\S+ ){0,1}\S+:$/.test(lines[0] ?? "")) &&
      !/^(no|never|avoid|do not|don't|must)\b/i.test(lines[0] ?? "")
    )
      this.stage = oneLine(lines[0] ?? "").replace(/:$/, "");
    else if (
      isBeforeList &&
      /\b(no|not|never|avoid|don't|must|should|if|when)\b.*:$/i.test(lines.at(-1) ?? "")
    ) {
      this.prose.push(...lines.slice(0, -1));
      return oneLine(lines.at(-1) ?? "");
    } else
      for (const line of lines) {
        if (BOX.test(line.trim())) this.add(line);
        else if (this.hasLists) this.prose.push(line);
        else if (/^[^.:]{1,40}:$/.test(line.trim())) this.stage = line.trim().slice(0, -1);
        else this.add(line);
      }
    return "";
  }

  /** Prose is kept as its stage's note, and told, since it may hold a rule. */
  private keepProse(): void {
    const note = oneLine(this.prose.splice(0).join(" "));
    const stage = this.source.stages.find(({ name }) => name === this.stage);
    if (note && stage) stage.note = oneLine(`${stage.note ?? ""} ${note}`);
    if (note) this.source.notes.push(`This is in no list, so it has no item: "${note}"`);
  }

  read(blocks: readonly Block[]): Source {
    const headings = blocks.filter((block) => block.type === "heading");
    const [first] = headings;
    const hasTitle =
      first && (headings.length === 1 || headings.slice(1).every(({ depth }) => depth > first.depth));
    let leadIn = "";
    let outer: { depth: number; name: string }[] = [];
    for (const [at, block] of blocks.entries()) {
      if (block.type === "heading") {
        this.keepProse();
        const name = oneLine(textOf(block));
        if (block === first && hasTitle) this.source.title = name || undefined;
        else {
          outer = [...outer.filter(({ depth }) => depth < block.depth), { depth: block.depth, name }];
          // Stages go in order, so one whose name comes again must not join the first.
          const isTaken = this.source.stages.some((it) => it.name.toLowerCase() === name.toLowerCase());
          this.stage = (isTaken ? outer.map((it) => it.name).join(" ") : name) || NO_STAGE;
        }
        this.headings = [this.source.title ?? "", ...outer.slice(0, -1).map((it) => it.name)];
      } else if (block.type === "list") this.list(block, leadIn);
      else if (block.type === "blockquote")
        for (const child of block.children)
          child.type === "list" ? this.list(child, "") : this.prose.push(textOf(child));
      else if (block.type === "code") this.prose.push(block.value);
      else if (block.type === "html") this.prose.push(block.value.replace(/<!--.*?-->|<[^>]*>/gs, " "));
      leadIn = block.type === "paragraph" ? this.paragraph(block, blocks[at + 1]?.type === "list") : "";
    }
    this.keepProse();
    return this.source;
  }
}

export function readMarkdownChecklist(markdown: string): Source {
  // Lists that are indented as a whole, or typed without the space, are lists all the same.
  const text = markdown
    .replace(FRONT_MATTER, "")
    .replace(/\u00a0/g, " ")
    .replace(/^([ \t]*[-*])(?=\[)/gm, "$1 ");
  const blocks = fromMarkdown(text).children.flatMap((block) =>
    block.type === "code" && !block.lang && /^[-*+] /.test(block.value)
      ? fromMarkdown(block.value).children
      : block,
  );
  const hasLists = blocks.some(
    (block) =>
      block.type === "list" ||
      textOf(block)
        .split("\n")
        .some((line) => BOX.test(line.trim()) || (line.includes("|") && TABLE_RULE.test(line))),
  );
  return new Reading(hasLists).read(blocks);
}
