// What the page puts on `window`, for the code that the tests run inside it.
interface Window {
  gridfire: {
    game: import('../../../client/web/page/gridfire.js').PageGame;
    module: import('../../../client/web/page/gridfire.js').GameModule;
    loop: import('../../../client/web/page/loop.js').Loop;
  };
  mozInnerScreenX?: number;
  mozInnerScreenY?: number;
}
