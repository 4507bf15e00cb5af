export const LARGEST_LOGO = 32 * 1024;

/** How each format begins, read as Latin-1. Before an SVG's root may come a byte order mark, a prolog and comments. */
const SIGNATURES = {
  png: (start: string): boolean => start.startsWith('\x89PNG\r\n\x1a\n'),
  jpeg: (start: string): boolean => start.startsWith('\xff\xd8\xff'),
  webp: (start: string): boolean => /^RIFF.{4}WEBP/s.test(start),
  svg: (start: string): boolean =>
    /^(?:\xef\xbb\xbf)?\s*<[?!s]/.test(start) && /<([a-z][\w:-]*)/i.exec(start)?.[1] === 'svg',
};

export interface Logo {
  mediaType: string;
  extension: keyof typeof SIGNATURES;
  bytes: Buffer;
}

const DATA_URI = /^data:(image\/(png|jpeg|webp|svg\+xml));base64,([A-Za-z0-9+/]+={0,2})$/;

/** Undefined unless the URI holds an image of a known format that is what it claims to be, and is small enough. */
export function parseLogo(uri: string): Logo | undefined {
  const [, mediaType, format, base64] = DATA_URI.exec(uri) ?? [];
  if (!mediaType || !format || !base64) return undefined;
  const extension = format.replace('+xml', '') as Logo['extension'];
  const bytes = Buffer.from(base64, 'base64');
  const fits = bytes.length <= LARGEST_LOGO && SIGNATURES[extension](bytes.toString('latin1'));
  return fits ? { mediaType, extension, bytes } : undefined;
}
