import { readAllowlist } from './allowlist-file.js';

const ranges = ['203.0.113.0/24', 'fd00::/64'];

describe('an allowlist file', () => {
  it.each([
    ['lines', '203.0.113.0/24\nfd00::/64\n', []],
    ['CRLF, blank lines and stray spaces', '\r\n 203.0.113.0/24 \r\n\r\n\tfd00::/64', []],
    ['quotes and semicolons', '"203.0.113.0/24";"fd00::/64";;', []],
    ['comments', '# offices\n203.0.113.0/24 # Oslo, 10.0.0.1\nfd00::/64', []],
    ['a dated title and a header', 'Offices, 25.12.2026 10:30\n\nRange\n203.0.113.0/24,fd00::/64', [1, 3]],
  ])('may have %s', (_, text, headings) => {
    expect(readAllowlist(text)).toEqual({ ranges, headings });
  });

  it.each([
    ['203,0,113,7\n10.0.0.1', 'Line 1: "203"'],
    ['203.0.113\n10.0.0.1', 'Line 1: "203.0.113"'],
    ['fd00::/200\n10.0.0.1', 'Line 1: "fd00::/200"'],
    ['Oslo 10.0.0.1', 'Line 1: "Oslo"'],
    ['10.0.0.1\nexample.org\n10.0.0.0/33', /Line 2: "example.org".*\nLine 3: "10.0.0.0\/33"/],
    ['Offices\n', 'holds no address'],
  ])('is refused for %j', (text, message) => {
    expect(() => readAllowlist(text)).toThrow(message);
  });
});
