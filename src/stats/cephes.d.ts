/** The package's own types cannot be reached through its exports. */
declare module 'cephes' {
  const cephes: {
    compiled: Promise<void>;
    ndtr(z: number): number;
    stdtri(degrees: number, p: number): number;
    incbet(a: number, b: number, x: number): number;
  };
  export default cephes;
}
