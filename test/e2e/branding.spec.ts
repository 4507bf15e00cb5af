import { bodyOf } from '../support/deployment.js';
import { dataUri, PNG, SVG } from '../support/logos.js';
import { addPerson } from '../support/people.js';
import { useApp } from '../support/test-app.js';

const app = useApp({}, 'all');
const brand = async () => bodyOf(await app.client().get('/api/account/login/context')).branding;
const padded = (size: number) => dataUri('png', Buffer.concat([PNG], size));

beforeEach(() => app.patchSettings({ branding: null }));

describe('the branding setting', () => {
  it('changes and resets one field at a time', async () => {
    const { name } = await brand();
    const logo = dataUri('png', PNG);
    await app.patchSettings({ branding: { logo } });
    const { branding } = await app.patchSettings({ branding: { colour: '#0F766E' } });
    expect(branding).toEqual({ name, logo, colour: '#0f766e' });
    await app.patchSettings({ branding: { logo: null } });
    expect(await brand()).toEqual({ name, colour: '#0f766e' });
  });

  it.each([
    ['png', padded(32 * 1024)],
    ['jpeg', dataUri('jpeg', Buffer.from('ffd8ffe000104a464946', 'hex'))],
    ['webp', dataUri('webp', 'RIFF\n\0\0\0WEBPVP8L')],
    ['svg', dataUri('svg+xml', `\ufeff${SVG}`)],
  ])('takes a %s logo', async (extension, logo) => {
    await app.patchSettings({ branding: { logo } });
    expect((await brand()).logoUrl).toMatch(new RegExp(`^/branding/logo-\\w+\\.${extension}$`));
  });

  it.each([
    ['a logo on another host', { logo: 'https://cdn.example.org/logo.png' }],
    ['a logo that is one byte too large', { logo: padded(32 * 1024 + 1) }],
    ['an SVG that claims to be a PNG', { logo: dataUri('png', SVG) }],
    ['a page that claims to be an SVG', { logo: dataUri('svg+xml', '<!doctype html><html><svg></svg>') }],
    ['a GIF', { logo: dataUri('gif', 'GIF89a') }],
    ['a logo that is not base64', { logo: `data:image/svg+xml,${SVG}` }],
    ['a logo that is not text', { logo: 5 }],
    ['a named colour', { colour: 'red' }],
    ['a colour with a rule after it', { colour: '#000000;display:none' }],
  ])('refuses %s, and names the field', async (_, branding) => {
    const { status, body } = await (await app.admin()).patch('/api/admin/realm-settings', { branding });
    expect([status, body.error]).toEqual([400, 'Validation.Failed']);
    expect(body.message).toContain(`branding.${Object.keys(branding)[0]} must be`);
  });

  it('travels in a manifest', async () => {
    const branding = { name: 'Acme', logo: dataUri('png', PNG), colour: '#0f766e' };
    const admin = await app.admin();
    await app.patchSettings({ branding });
    const manifest = bodyOf(await admin.get('/api/admin/realm-config/export'));
    await app.patchSettings({ branding: null });
    bodyOf(await admin.post('/api/admin/realm-config/apply', manifest));
    expect(bodyOf(await admin.get('/api/admin/realm-settings')).branding).toEqual(branding);
  });
});

it('the logo is cached for good, at an address that belongs to its content and its realm', async () => {
  await app.patchSettings({ branding: { logo: dataUri('svg+xml', SVG) } });
  const { logoUrl } = await brand();
  const { text, headers } = await app.client().get(logoUrl);
  expect(text).toBe(SVG);
  expect(headers['content-type']).toMatch(/^image\/svg\+xml/);
  expect(headers['cache-control']).toContain('immutable');

  const { host } = await app.addRealm('other');
  expect((await app.client({ host }).get(logoUrl)).status).toBe(404);
  await app.patchSettings({ branding: { logo: dataUri('svg+xml', `${SVG}\n`) } });
  expect((await app.client().get(logoUrl)).status).toBe(404);
});

it('a name too long for a QR code still lets a user set up an authenticator app', async () => {
  await app.patchSettings({ branding: { name: '語'.repeat(200) } });
  expect(Object.keys(await (await addPerson(app)).draftTotp())).toEqual(['sharedKey', 'authenticatorUri']);
});

describe('a mail', () => {
  const mailWith = async (branding: object) => {
    await app.patchSettings({ branding });
    return (await addPerson(app)).mailFrom('magic-link/request');
  };

  it('carries the logo inline', async () => {
    const { html, attachments } = await mailWith({ logo: dataUri('png', PNG) });
    expect(attachments).toMatchObject([{ mimeType: 'image/png', disposition: 'inline' }]);
    expect(Buffer.from(attachments[0].content)).toEqual(PNG);
    expect(html).toContain(`src="cid:${attachments[0].contentId.slice(1, -1)}"`);
  });

  it.each([
    ['#0f766e', '#ffffff'],
    ['#facc15', '#000000'],
  ])('has a button of %s with a label of %s', async (colour, ink) => {
    const { html } = await mailWith({ colour });
    expect(html).toMatch(new RegExp(`bgcolor="${colour}"[^>]*>\\s*<a [^>]*color:${ink}`));
  });

  it('goes without an SVG logo, which mail clients do not show', async () => {
    const { html, attachments } = await mailWith({ logo: dataUri('svg+xml', SVG) });
    expect([attachments, html.includes('<img')]).toEqual([[], false]);
  });
});
