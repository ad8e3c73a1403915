/** The whole engine's answer, which vite.config.ts asks for when the page is built. */
declare module "virtual:catalogue" {
  const catalogue: import("./protocol.ts").Catalogue;
  export default catalogue;
}
