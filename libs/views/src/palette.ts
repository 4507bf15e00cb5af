import { LRUCache } from 'lru-cache';

export const DEFAULT_COLOUR = '#2557d6';

/** WCAG's ratio for text. */
const TEXT_CONTRAST = 4.5;

/** `worst` is the least favourable background that a link has. On a dark one, WCAG's least still looks dim. */
const LIGHT = { card: '#ffffff', worst: '#f4f5f7', linkContrast: TEXT_CONTRAST };
const DARK = { card: '#16181e', worst: '#1f2229', linkContrast: 6.5 };

export interface Accents {
  button: string;
  onButton: string;
  link: string;
}

type Palette = Record<'light' | 'dark', Accents>;

/** Every mail asks for its realm's. */
const palettes = new LRUCache<string, Palette>({
  max: 100,
  memoMethod: (colour) => ({ light: accentsIn(LIGHT, colour), dark: accentsIn(DARK, colour) }),
});

function channelsOf(colour: string): number[] {
  return [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
}

function luminanceOf(colour: string): number {
  const [red = 0, green = 0, blue = 0] = channelsOf(colour)
    .map((channel) => channel / 255)
    .map((share) => (share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

export function contrastOf(one: string, other: string): number {
  const ratio = (luminanceOf(one) + 0.05) / (luminanceOf(other) + 0.05);
  return Math.max(ratio, 1 / ratio);
}

/** White where that can be read. Where it cannot, black can. */
export function textColourOn(colour: string): string {
  return contrastOf(colour, '#ffffff') >= TEXT_CONTRAST ? '#ffffff' : '#000000';
}

/** Mixes in black or white, and no more of it than the contrast needs. */
function standingOut(colour: string, background: string, contrast: number): string {
  const pole = textColourOn(background) === '#ffffff' ? 255 : 0;
  for (let percent = 0; ; percent += 2) {
    const channels = channelsOf(colour).map((from) => Math.round(from + ((pole - from) * percent) / 100));
    const mixed = `#${channels.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;
    if (percent === 100 || contrastOf(mixed, background) >= contrast) return mixed;
  }
}

function accentsIn({ card, worst, linkContrast }: typeof LIGHT, colour: string): Accents {
  const link = standingOut(colour, worst, linkContrast);
  // A button is known by its label, so it keeps the brand's colour unless that all but vanishes.
  const button = contrastOf(colour, card) >= 1.4 ? colour : link;
  return { button, onButton: textColourOn(button), link };
}

/** What can be read in each scheme, for any colour of the form `#rrggbb`. */
export function paletteOf(colour = DEFAULT_COLOUR): Palette {
  return palettes.memo(colour);
}

export function themeStylesheet(colour?: string): string {
  const { light, dark } = paletteOf(colour);
  const rule = ({ button, onButton, link }: Accents): string =>
    `:root{--accent:${button};--on-accent:${onButton};--link:${link}}`;
  return `${rule(light)}@media (prefers-color-scheme:dark){${rule(dark)}}`;
}
