export type Point = [x: number, y: number];
export type Area = [Point, Point];

export function shape(name: string, attributes: object, ...children: (Node | string)[]) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  node.append(...children);
  return node;
}

export const line = ([x1, y1]: Point, [x2, y2]: Point, attributes: object = {}) =>
  shape("line", { x1, y1, x2, y2, ...attributes });

export const circle = ([cx, cy]: Point, r: number | string, attributes: object = {}) =>
  shape("circle", { cx, cy, r, ...attributes });

export const clamp = (value: number, least: number, most: number) => Math.min(Math.max(value, least), most);

export function around(points: Point[], margin: number): Area {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  return [
    [Math.min(...xs) - margin, Math.min(...ys) - margin],
    [Math.max(...xs) + margin, Math.max(...ys) + margin],
  ];
}
