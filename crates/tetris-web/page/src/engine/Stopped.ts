/** What the requests of an engine fail with when it is stopped. Nobody needs to be told. */
export class Stopped extends Error {}
