// Takes an address such as index.html#tbn on to that step's own page. The front page's link to each
// step has the step's name as its id, so with no script the address still leads to that link.

function followAnchor() {
  const target = document.getElementById(location.hash.slice(1));
  if (target instanceof HTMLAnchorElement) location.replace(target.href);
}

followAnchor();
addEventListener("hashchange", followAnchor);
