export const dataUri = (type: string, content: Buffer | string) =>
  `data:image/${type};base64,${Buffer.from(content).toString('base64')}`;

/** A green ring, 48 pixels across. */
export const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAADAAAAAwAQMAAABtzGvEAAAABlBMVEUAAAAPdm59VGzdAAAAAXRSTlMAQObYZgAAAIJJREFUeNqdkLERgDAMA81RpPQIGYXRwmiMwgiUKTiEBEpBSy6XTyHbsiLGqf0BoHcGNiKBg1iAk2jA9SikmYRVQkmLsBNHEoltZmFSRlQWtR6VLZauq+8A2+cZTbii7RHlD95yN/tO8FibsCUbtF2b9ypezGuOpR2BA3E8DmtEp3MDOIaIJ9FyVigAAAAASUVORK5CYII=',
  'base64',
);

export const SVG =
  '<?xml version="1.0"?>\n<!-- A ring -->\n<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 48 48">' +
  '<circle cx="24" cy="24" r="18" fill="none" stroke="#0f766e" stroke-width="10"/></svg>';
