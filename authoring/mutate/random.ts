import { hashOf } from '../../system/hash.js';

/** Gives a whole number, with both ends included. */
export type Random = (least: number, most: number) => number;

/** The same key gives the same numbers. */
export function seededRandom(key: unknown): Random {
  let drawn = 0;
  return (least, most) => least + (Number.parseInt(hashOf([key, drawn++]).slice(0, 12), 16) % (most - least + 1));
}

export function pick<Item>(random: Random, items: ArrayLike<Item>): Item {
  return items[random(0, items.length - 1)] as Item;
}

/** Such as `kq7xd`. With a digit in it and no vowel, it is no word, and no keyword of C or Rust. */
export function randomName(random: Random): string {
  const digitAt = random(1, 4);
  const characterAt = (at: number): string => pick(random, at === digitAt ? '23456789' : 'bcdfghjkmnpqrstvwxz');
  return [0, 1, 2, 3, 4].map(characterAt).join('');
}
