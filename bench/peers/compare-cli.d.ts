declare module "compare-cli" {
  interface Sink {
    write(text: string): unknown;
  }
  export function main(argv: string[], io: { out: Sink }): Promise<number>;
}
