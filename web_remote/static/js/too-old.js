// Says so when this browser cannot run the page. Old browsers must be able to run this file, so it is ES5.
(function () {
  function tell() {
    document.documentElement.className = "too-old";
  }
  // The newest things that the style sheets and the scripts rely on.
  var able =
    window.CSS && CSS.supports("inset", "0") && Element.prototype.replaceChildren;
  if (!able) tell();
  addEventListener("error", function (event) {
    var drawn = document.querySelector("#app > *");
    if (event.error instanceof SyntaxError && !drawn) tell();
  });
})();
