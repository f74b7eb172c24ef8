import { display, mean } from '../measures';
import type { Picture } from '../picture';

/** The side of a region, as `status.noise` has it. */
const REGION = 16;

/** Mean squares of the displayed error: of the whole picture, and of its worst region. */
export interface Errors {
  whole: number;
  worst: number;
}

/** The error of `picture`, given two renders that are independent of it and of each other. Their own noise cancels in the product. */
export function errorsOf(picture: Picture, a: Picture, b: Picture): Errors {
  const columns = Math.ceil(picture.width / REGION);
  const regions: number[][] = [];
  picture.data.forEach((value, i) => {
    if (i % 4 === 3) return;
    const [x, y] = [(i >> 2) % picture.width, Math.floor((i >> 2) / picture.width)];
    const shown = display(value);
    (regions[Math.floor(y / REGION) * columns + Math.floor(x / REGION)] ??= []).push((shown - display(a.data[i])) * (shown - display(b.data[i])));
  });
  return { whole: mean(regions.flat()), worst: Math.max(...regions.map(mean)) };
}

/** The error of either of two like renders with different seeds. */
export function errorsOfPair(a: Picture, b: Picture): Errors {
  const { whole, worst } = errorsOf(a, b, b);
  return { whole: whole / 2, worst: worst / 2 };
}
