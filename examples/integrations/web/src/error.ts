/** A call that Surefoot has refused. Its message names the cause. */
export class SurefootError extends Error {
  override name = "SurefootError";
}
