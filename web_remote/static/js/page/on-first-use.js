// Code that is no part of the first load, and is fetched when a screen first draws with it.
import { change } from "./state.js";

/** Gives a function for the module, which is `undefined` until it has come. */
export function onFirstUse(fetchModule) {
  let module, loading;
  const load = async () => {
    module = await fetchModule();
    await module.styled;
    change();
  };
  const loadAgainLater = () =>
    setTimeout(() => {
      loading = null;
    }, 3000);
  return () => {
    if (!loading) loading = load().catch(loadAgainLater);
    return module;
  };
}
