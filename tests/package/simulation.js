// Copied into every project that installs the package, and run there.

/** A ball at speed 5 hits a resting one of twice its radius, elastically and head-on, while both fall for a second. */
export function simulate(scree) {
  const world = scree.createWorld({ gravity: { x: 0, y: -10 } });
  const small = world.add({ shape: { type: 'circle', radius: 1 }, x: 0, vx: 5, restitution: 1 });
  const large = world.add({ shape: { type: 'circle', radius: 2 }, x: 5, restitution: 1 });
  for (let i = 0; i < 60; i++) world.step(1 / 60);
  return { small: world.get(small).vx, large: world.get(large).vx, fall: world.get(large).vy };
}

/** Steps a crowd that is large enough to be shared among threads. */
export function crowd(scree) {
  const world = scree.createWorld({ gravity: { x: 0, y: -10 }, bounds: { minX: 0, minY: 0, maxX: 100, maxY: 200 } });
  const x = Array.from({ length: 10_000 }, (_, i) => 0.5 + (i % 99) + (i % 7) / 10);
  world.addCircles({ x, y: x.map((_, i) => 0.5 + Math.floor(i / 99)), radius: 0.5 });
  for (let i = 0; i < 10; i++) world.step(1 / 60);
  return { threads: scree.threads, hash: world.hash() };
}
