// The things that planted pictures are made of.
import * as icons from "@mdi/js";
import type { Dice } from "../../../core/random.js";
import { svgText } from "../../../media/illustrate/draw.js";

export const STAGE = { width: 640, height: 480 };

/** Silhouettes that nobody could take for one another, each on a grid of 24. */
export const THINGS = [
  { name: "duck", path: icons.mdiDuck },
  { name: "fish", path: icons.mdiFish },
  { name: "rabbit", path: icons.mdiRabbit },
  { name: "elephant", path: icons.mdiElephant },
  { name: "butterfly", path: icons.mdiButterfly },
  { name: "bicycle", path: icons.mdiBicycle },
  { name: "car", path: icons.mdiCarSide },
  { name: "airplane", path: icons.mdiAirplane },
  { name: "sailboat", path: icons.mdiSailBoat },
  { name: "house", path: icons.mdiHome },
  { name: "tree", path: icons.mdiPineTree },
  { name: "umbrella", path: icons.mdiUmbrella },
  { name: "anchor", path: icons.mdiAnchor },
  { name: "key", path: icons.mdiKeyVariant },
  { name: "star", path: icons.mdiStar },
  { name: "bell", path: icons.mdiBell },
] as const;
export type Thing = (typeof THINGS)[number];

/** Far enough apart that no name fits two. */
export const COLOURS = [
  { name: "red", hex: "#d92323" },
  { name: "blue", hex: "#1f5fe0" },
  { name: "green", hex: "#1d9a3c" },
  { name: "yellow", hex: "#f0c800" },
  { name: "black", hex: "#16161a" },
] as const;
export type Colour = (typeof COLOURS)[number];

export const GROUNDS = ["#f4efe4", "#dcebf7", "#e3f1df", "#f7e3e6", "#e9e4f5", "#ffffff"];

export function withArticle(words: string): string {
  return `${/^[aeiou]/.test(words) ? "an" : "a"} ${words}`;
}

export function pluralOf({ name }: Thing): string {
  return name === "fish" ? name : `${name.replace(/fly$/, "flie")}s`;
}

/** `x` and `y` are its centre. */
export function thingAt({ path }: Thing, { hex }: Colour, x: number, y: number, sidePx: number): string {
  return `<path d="${path}" fill="${hex}" transform="translate(${x - sidePx / 2} ${y - sidePx / 2}) scale(${sidePx / 24})"/>`;
}

export function signOf(lines: readonly string[], { hex }: Colour): string {
  const words = lines.map((line, at) =>
    svgText(
      line,
      STAGE.width / 2,
      205 + 72 * at,
      `font-size="54" font-weight="bold" text-anchor="middle" fill="#16161a"`,
    ),
  );
  return `<rect x="300" y="320" width="40" height="160" fill="#7a5230"/><rect x="50" y="120" width="540" height="205" rx="14" fill="#fffdf5" stroke="${hex}" stroke-width="12"/>${words.join("")}`;
}

export function noteOf(lines: readonly string[]): string {
  const words = lines.map((line, at) => svgText(line, 28, 412 + 30 * at, `font-size="21" fill="#16161a"`));
  return `<rect x="14" y="380" width="612" height="84" fill="#fff" stroke="#16161a" stroke-width="2"/>${words.join("")}`;
}

export interface Character {
  hair: string;
  isLongHaired: boolean;
  shirt: string;
  hasGlasses: boolean;
}

/** Two who share neither hair nor clothes. */
export function twoCharacters(dice: Dice): [Character, Character] {
  const [hairs, shirts] = [dice.pair(["#16161a", "#e8c34a", "#c2481c", "#c9c9cf"]), dice.pair(COLOURS)];
  const [isLong, hasGlasses] = [dice.between(0, 1) === 1, dice.between(0, 1) === 1];
  return [
    { hair: hairs[0], shirt: shirts[0].hex, isLongHaired: isLong, hasGlasses },
    { hair: hairs[1], shirt: shirts[1].hex, isLongHaired: !isLong, hasGlasses: !hasGlasses },
  ];
}

export function characterAt(
  { hair, isLongHaired, shirt, hasGlasses }: Character,
  x: number,
  scale: number,
): string {
  const eyes = [-24, 24].map(
    (at) =>
      `<circle cx="${at}" cy="-238" r="6" fill="#16161a"/>${hasGlasses ? `<circle cx="${at}" cy="-238" r="19" fill="none" stroke="#16161a" stroke-width="5"/>` : ""}`,
  );
  return `<g transform="translate(${x} ${STAGE.height}) scale(${scale})">
${isLongHaired ? `<rect x="-82" y="-318" width="164" height="190" rx="70" fill="${hair}"/>` : ""}
<rect x="-18" y="-185" width="36" height="50" fill="#d9a57c"/><path d="M-115 0V-90q0-60 60-60H55q60 0 60 60V0z" fill="${shirt}"/>
<circle cy="-235" r="65" fill="#e6b48c"/><path d="M-68 -250a68 68 0 0 1 136 0q-68 -40 -136 0z" fill="${hair}"/>
${eyes.join("")}<path d="M-22 -203q22 18 44 0" fill="none" stroke="#8a3b2e" stroke-width="5"/></g>`;
}
