/** Colours for the canvas. */

/** Okabe and Ito's seven, then five of Paul Tol's: sets that colour blindness keeps apart. */
const DISTINCT = [
  "#e69f00",
  "#0072b2",
  "#cc79a7",
  "#f0e442",
  "#56b4e9",
  "#d55e00",
  "#009e73",
  "#332288",
  "#882255",
  "#dddddd",
  "#999933",
  "#aa4499",
];

const LIGHT = {
  ink: "#1d2329",
  halo: "#ffffff",
  accent: "#0b6aa6",
  warning: "#b34d00",
  ground: "#eceee4",
  terrainAlpha: 0.45,
};
const DARK = {
  ink: "#eef2f5",
  halo: "#12161a",
  accent: "#6cbcf0",
  warning: "#f3b061",
  ground: "#12171a",
  terrainAlpha: 0.27,
};

export const theme = () => (document.documentElement.dataset.theme === "dark" ? DARK : LIGHT);

/** Hands out colours in the order of first sight. */
function colouring() {
  /** @type {Map<string, string>} */
  const given = new Map();
  return (/** @type {string} */ name) => {
    const colour = given.get(name) ?? DISTINCT[given.size % DISTINCT.length];
    given.set(name, colour);
    return colour;
  };
}

export const colourOfRole = colouring();
export const colourOfState = colouring();

/** By a word in the block's name, so that other packs' blocks get a fitting one too. */
/** @type {[RegExp, number[]][]} */
const BLOCKS = [
  [/water|ice/i, [70, 140, 215]],
  [/lava|fire|torch/i, [235, 100, 30]],
  [/leaves|bush|cactus/i, [40, 105, 60]],
  [/grass/i, [135, 175, 110]],
  [/sand|hay|gold/i, [225, 200, 125]],
  [/snow|glass/i, [245, 248, 252]],
  [/wood|plank|fence|door|chest|ladder/i, [125, 80, 40]],
  [/dirt|mud|soil/i, [150, 120, 90]],
];
const STONE = [115, 118, 125];

/** @param {string} name */
export const colourOfBlock = (name) => BLOCKS.find(([words]) => words.test(name))?.[1] ?? STONE;
