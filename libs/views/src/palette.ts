export const DEFAULT_COLOUR = '#2557d6';

/** The least favourable background that a link has in each scheme. */
const LIGHT_BACKGROUND = '#f4f5f7';
const DARK_BACKGROUND = '#1f2229';

/** WCAG's ratios for text, and for the outline of a control. */
const TEXT_CONTRAST = 4.5;
const SHAPE_CONTRAST = 3;

export interface Accents {
  button: string;
  onButton: string;
  link: string;
}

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

function accentsOn(background: string, colour: string): Accents {
  // A button is known by its label, so it keeps the brand's colour unless that all but vanishes.
  const isVisible = contrastOf(colour, background) >= 1.3;
  const button = isVisible ? colour : standingOut(colour, background, SHAPE_CONTRAST);
  return { button, onButton: textColourOn(button), link: standingOut(colour, background, TEXT_CONTRAST) };
}

/** What can be read in each scheme, for any colour of the form `#rrggbb`. */
export function paletteOf(colour = DEFAULT_COLOUR): { light: Accents; dark: Accents } {
  return { light: accentsOn(LIGHT_BACKGROUND, colour), dark: accentsOn(DARK_BACKGROUND, colour) };
}

export function themeStylesheet(colour?: string): string {
  const { light, dark } = paletteOf(colour);
  const rule = ({ button, onButton, link }: Accents): string =>
    `:root{--accent:${button};--on-accent:${onButton};--link:${link}}`;
  return `${rule(light)}@media (prefers-color-scheme:dark){${rule(dark)}}`;
}
