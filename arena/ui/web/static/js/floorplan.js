// Where each zone goes on a grid two cells wide, so that neighbours touch wherever they can.

const MOST_SEARCHED = 6; // zones; more than this go in the author's order

function* orders(items) {
  if (items.length < 2) yield items;
  else
    for (const [at, first] of items.entries())
      for (const rest of orders(items.toSpliced(at, 1))) yield [first, ...rest];
}

/** The rows wind to and fro. The zone at `wide` has a row to itself, as has an odd one at the end. */
function cells(order, wide) {
  const placed = new Map();
  let slot = 0;
  for (const [at, zone] of order.entries()) {
    const alone = slot % 2 === 0 && (at === wide || at === order.length - 1);
    const row = Math.floor(slot / 2);
    placed.set(zone.id, { row, column: alone ? 0 : (slot + row) % 2, span: alone ? 2 : 1 });
    slot += alone ? 2 : 1;
  }
  return placed;
}

export function touch(a, b) {
  const inLine = a.column === b.column || a.span === 2 || b.span === 2;
  return a.row === b.row || (Math.abs(a.row - b.row) === 1 && inLine);
}

/** A map from each zone's id to its `row`, `column` and `span`. `weight` says who most needs a wide cell. */
export function floorplan(zones, weight) {
  if (zones.length === 2)
    return new Map(zones.map(({ id }, at) => [id, { row: 1 - at, column: 0, span: 2 }]));
  const cost = (placed) =>
    zones.reduce((sum, zone) => {
      const here = placed.get(zone.id);
      const apart = zone.zones.filter((other) => !touch(here, placed.get(other))).length;
      return sum + 100 * apart - (here.span === 2 ? weight(zone) + here.row / 2 : 0);
    }, 0);
  let best = null;
  for (const order of zones.length > MOST_SEARCHED ? [zones] : orders(zones))
    for (let wide = 0; wide < order.length; wide += 2) {
      const placed = cells(order, order.length % 2 ? wide : -1);
      if (!best || cost(placed) < cost(best)) best = placed;
    }
  return best;
}
