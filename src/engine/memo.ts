/** Builds each of the values numbered below `size` on first use. It is an array, since a Map costs more than a roll. */
export function memo<Built>(size: number, build: (index: number) => Built): (index: number) => Built {
  const built = new Array<Built | undefined>(size).fill(undefined);
  return (index) => {
    built[index] ??= build(index);
    return built[index];
  };
}
