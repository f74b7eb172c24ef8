import { LatheGeometry, Path } from 'three';

const outline = new Path()
  .moveTo(0, 0)
  .lineTo(15, 0)
  .bezierCurveTo(17, 3, 16, 6, 13, 8)
  .bezierCurveTo(14, 10, 12, 11, 10, 12)
  .quadraticCurveTo(5, 19, 5, 29)
  .bezierCurveTo(12, 29.5, 12, 32.5, 4.5, 33.5)
  .absarc(0, 41, 8.5, -1, Math.PI / 2);

/** A chess pawn, 5 cm tall. */
export const pawn = new LatheGeometry(outline.getPoints(12), 48).scale(0.001, 0.001, 0.001);
