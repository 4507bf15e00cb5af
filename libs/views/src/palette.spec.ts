import fc from 'fast-check';
import { contrastOf, paletteOf } from './palette.js';

const colours = fc.integer({ min: 0, max: 0xffffff }).map((rgb) => `#${rgb.toString(16).padStart(6, '0')}`);

describe('a palette', () => {
  it('measures contrast as WCAG does', () => {
    expect(contrastOf('#000000', '#ffffff')).toBeCloseTo(21);
    expect(contrastOf('#ffffff', '#767676')).toBeCloseTo(4.54);
  });

  it('can be read in light and dark, whatever the colour', () => {
    const isReadable = (colour: string) => {
      const { light, dark } = paletteOf(colour);
      for (const [{ button, onButton, link }, card] of [
        [light, '#ffffff'],
        [dark, '#16181e'],
      ] as const) {
        expect(contrastOf(onButton, button)).toBeGreaterThanOrEqual(4.5);
        expect(contrastOf(link, card)).toBeGreaterThanOrEqual(4.5);
        expect(contrastOf(button, card)).toBeGreaterThanOrEqual(1.4);
      }
    };
    fc.assert(fc.property(colours, isReadable), {
      numRuns: 500,
      examples: [['#000000'], ['#ffffff'], ['#777777']],
    });
  });

  it('keeps a colour that needs no help', () => {
    expect(paletteOf('#0b7a53').light).toEqual({ button: '#0b7a53', onButton: '#ffffff', link: '#0b7a53' });
  });
});
