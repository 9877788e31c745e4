// Puts the page together from its data:
//   { isTeam, isMap, totals, assumptions, notices, zoneBasis, zonesWereChanged, tours: [tour],
//     driven?: tour, skipped: [stop] }
//   tour:  { summary, from?, to?, departs, ends, visits: [visit],
//            zones: [{ zone, zoneKey, probability? }] }
//   stop:  { id, name, zone, zoneKey, notice, point: [x, y], window, opens?, closes?, reason? }
//   visit: a stop with { arrives, starts, leaves } in seconds, and { arrival, late } in words

import { colour, fill, html, standsFor, swatch } from "./elements.js";
import { RouteMap } from "./map.js";
import { Timeline } from "./timeline.js";

const data = JSON.parse(document.getElementById("data").textContent);
const allTours = [...data.tours, ...(data.driven ? [data.driven] : [])];

const zoneColours = new Map();
function colourOfZone({ zoneKey }) {
  if (!zoneColours.has(zoneKey)) zoneColours.set(zoneKey, colour(zoneColours.size));
  return zoneColours.get(zoneKey);
}

// A team is coloured by vehicle, and a route by zone, unless the server planned by other zones.
const byZone = !data.isTeam && !data.zonesWereChanged;
allTours.forEach((tour, index) => {
  tour.colour = data.isTeam ? colour(index) : "#3b4656";
  for (const visit of tour.visits) {
    visit.colour = byZone ? colourOfZone(visit) : tour.colour;
    visit.areaKey = byZone && !visit.notice ? visit.zoneKey : "";
  }
});

const maps = [];
function mapSection(title, tours) {
  if (data.skipped.length === 0 && tours.every((tour) => tour.visits.length === 0)) return null;
  maps.push(new RouteMap(tours, data.skipped, data.isMap));
  const caveat = !data.isMap &&
    html("p", {}, "Laid out from travel times, since positions are missing.");
  return html("section", {}, html("h2", {}, title), caveat, maps.at(-1).node);
}

function zoneRow(choice) {
  const background = byZone ? colourOfZone(choice) : data.tours[0].colour;
  const percent = choice.probability === null ? "" : `${Math.round(100 * choice.probability)}%`;
  const bar = percent && html("div", { style: `width: ${percent}; background: ${background}` });
  return html("tr", {}, html("td", { title: choice.zone }, swatch(background), choice.zone),
              html("td", { class: "wide" }, html("div", { class: "track" }, bar)),
              html("td", { class: "probability" }, percent));
}

function legend() {
  if (data.isTeam) {
    const lines = data.tours.map((tour) => html("p", {}, swatch(tour.colour), tour.summary));
    const rings = data.skipped.length > 0 && html("p", {}, "Rings are skipped stops.");
    return html("section", { class: "legend" }, html("h2", {}, "Vehicles"), lines, rings);
  }
  const { zones } = data.tours[0];
  const meaning = zones.some(({ probability }) => probability !== null) &&
    html("p", {}, "A bar is the chance that a driver takes that zone next.");
  return zones.length > 0 && html("section", { class: "legend" }, html("h2", {}, "Zone order"),
    html("p", {}, data.zoneBasis), meaning, html("table", {}, zones.map(zoneRow)));
}

function tourSections() {
  const timeline = new Timeline(allTours);
  const drivenPlaces = new Map(data.driven?.visits.map((visit, index) => [visit.id, index + 1]));
  const key = "Blocks are service, grey lines waiting, and red is lateness. Pale blue is a window.";
  return data.tours.filter((tour) => tour.visits.length > 0).map((tour) =>
    html("section", { class: "tour" }, html("h2", {}, data.isTeam ? tour.summary : "Timeline"),
         html("p", {}, key), timeline.axis(), timeline.strip(tour),
         data.driven && [html("p", {}, "As driven"), timeline.strip(data.driven)],
         timeline.table(tour, drivenPlaces)));
}

function skippedSection() {
  const rows = data.skipped.map((stop) => standsFor(stop, html("tr", {},
    html("td", { class: "id" }, stop.id),
    [stop.name, stop.zone, stop.window].map((text) => html("td", {}, text)),
    html("td", { class: "wide" }, stop.reason))));
  return rows.length > 0 && html("section", { class: "skipped" }, html("h2", {}, "Skipped stops"),
                                 html("div", { class: "visits" }, html("table", {}, rows)));
}

function noticeSection() {
  const named = data.tours.flatMap((tour) => tour.visits).filter((visit) => visit.notice);
  const chips = named.map((visit) => standsFor(visit, html("bdi", { class: "chip" }, visit.id)));
  return data.notices.length > 0 && html("section", { class: "notices", role: "alert" },
    data.notices.map((notice) => html("p", {}, notice)),
    chips.length > 0 && html("p", {}, "In amber diamonds on the map: ", chips));
}

const [headline, ...details] = data.totals;
document.title = headline;
fill(document.body, {}, [
  html("header", {}, html("h1", {}, headline), details.map((line) => html("p", {}, line)),
       html("p", { class: "assumptions" }, data.assumptions.join(" "))),
  noticeSection(),
  html("div", { class: "top" }, mapSection("As planned", data.tours),
       data.driven && mapSection("As driven", [data.driven]), legend()),
  tourSections(),
  skippedSection(),
]);

const fitMaps = () => maps.forEach((map) => map.fit());
fitMaps();
addEventListener("resize", fitMaps);
