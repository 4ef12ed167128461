// Added to a report by report_test.cpp. It works the controls, and puts what it sees in the page's title.
"use strict";

addEventListener("load", () => {
  /** @param {string} selector */
  const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
  /** @param {string} selector */
  const style = (selector) => getComputedStyle(all(selector)[0]);
  const shown = () => all(".stage figure").filter((figure) => figure.offsetWidth > 0);
  const zoom = () => all(".zoom h3 span, .zoom output:not(:empty)").map((part) => part.textContent).join(" / ");
  const seen = [zoom()];

  for (const button of all("nav button").reverse()) {
    button.click();
    const places = new Set(shown().map((figure) => figure.offsetLeft)).size;
    seen.push(`${button.textContent}: ${shown().map((figure) => figure.className)} in ${places}`);
    if (style(".actual").animationName === "blink") seen.push("blinking");
  }

  all("[value=slider]")[0].click();
  Object.assign(all("input")[0], { value: "25" }).dispatchEvent(new Event("input"));
  seen.push(style(".actual").clipPath);

  const image = all(".actual img")[0];
  const box = image.getBoundingClientRect();
  image.dispatchEvent(new MouseEvent("click", { clientX: box.right - 2, clientY: box.top + 2 }));
  seen.push(zoom(), String(all("code")[0].textContent), String(all("h2")[0].textContent));
  seen.push(`${performance.getEntriesByType("resource").length} requests`);
  document.title = seen.join("; ");
});
