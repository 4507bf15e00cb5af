import fc from 'fast-check';
import { foldAliases, normaliseIdentifier } from './mailbox.js';

describe('normaliseIdentifier', () => {
  it.each([
    [' AnN@Example.ORG\t', 'ann@example.org'],
    ['Rene\u0301@example.org', 'ren\u00e9@example.org'],
    ['ann@BÜCHER.example', 'ann@xn--bcher-kva.example'],
    ['ann@bu\u0308cher.example', 'ann@xn--bcher-kva.example'],
    ['ann@ｅxample。org', 'ann@example.org'],
    ['A.nn+Tag@gmail.com', 'a.nn+tag@gmail.com'],
    [' Ann ', 'ann'],
    ['ann@bücher.example/path', 'ann@bücher.example/path'],
    ['ann@ex%61mple.org', 'ann@ex%61mple.org'],
  ])('turns %j into %j', (typed, normal) => {
    expect(normaliseIdentifier(typed)).toBe(normal);
  });

  it('gives one form, whatever the composition or the spaces around, and leaves that form alone', () => {
    const unit = fc.constantFrom(...'aAzZ.+-éÉüÜßİΣжЖ日\u0301\u030a\u212a');
    const part = fc.string({ unit, minLength: 1, maxLength: 8 });
    fc.assert(
      fc.property(part, part, (local, domain) => {
        const typed = `${local}@${domain}.example`;
        const normal = normaliseIdentifier(typed);
        expect(normaliseIdentifier(` ${typed.normalize('NFD')} `)).toBe(normal);
        expect(normaliseIdentifier(normal)).toBe(normal);
      }),
      { seed: 5, numRuns: 1000 },
    );
  });
});

describe('foldAliases', () => {
  it.each([
    ['ann+a+b@example.org', 'ann@example.org'],
    ['a.nn@example.org', 'a.nn@example.org'],
    ['a.n.n+tag@gmail.com', 'ann@gmail.com'],
    ['a.nn@googlemail.com', 'ann@gmail.com'],
    ['a.nn@notgmail.com', 'a.nn@notgmail.com'],
    ['a.nn+name', 'a.nn+name'],
  ])('turns %s into %s', (address, inbox) => {
    expect(foldAliases(address)).toBe(inbox);
  });
});
