/** Why a script does not go to the solver. */
export class Refusal {
  constructor(
    readonly reason: string,
    readonly suggestion: string,
    readonly offset: number,
  ) {}
}
