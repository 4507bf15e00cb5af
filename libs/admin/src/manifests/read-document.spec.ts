import { readDocument } from './read-document.js';

const read = (text: string) => readDocument(Buffer.from(text));

describe('reading a manifest', () => {
  it('takes stray spaces, and numbers and switches as text, where the field leaves no doubt', () => {
    const typed = { mode: ' LogOnly ', permitLimit: '12', burst: '1.200', enabled: 'YES', clientId: '12' };
    expect(read(JSON.stringify(typed))).toEqual({
      ...typed,
      mode: 'LogOnly',
      permitLimit: 12,
      enabled: true,
    });
  });

  it.each([
    ['// exported\n{\n"apps": []\n}', 'line 1: // is neither JSON nor YAML'],
    ['```yaml\napps: []\n```', 'line 1: ``` is neither JSON nor YAML'],
    ['apps: []\napps: []', 'line 2: a key is given twice'],
  ])('names the line and the cause for %j', (text, message) => {
    expect(() => read(text)).toThrow(message);
  });
});
