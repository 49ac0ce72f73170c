/** Remembering things. In another site's frame a browser may refuse, and then they last only as long as the page. */

/** @param {"sessionStorage" | "localStorage"} area */
function store(area) {
  return {
    /**
     * @param {string} key
     * @returns {any} Null if nothing is kept.
     */
    get(key) {
      try {
        return JSON.parse(window[area].getItem(`tabletap.${key}`) ?? "null");
      } catch {
        return null;
      }
    },
    /**
     * @param {string} key
     * @param {unknown} value
     */
    set(key, value) {
      try {
        window[area].setItem(`tabletap.${key}`, JSON.stringify(value));
      } catch {
        // Every caller holds its own copy.
      }
    },
  };
}

export const forThisTab = store("sessionStorage");
export const forGood = store("localStorage");
