/** The options of a Node socket that trusts the very certificate that a local server noted, whatever names that is for. */
export const trusting = (ca: string | undefined): object =>
  ca ? { ca, allowPartialTrustChain: true, checkServerIdentity: () => undefined } : {};
