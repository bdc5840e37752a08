import { Viewer } from "../viewer/viewer.js";

new Viewer(document.body, JSON.parse(document.getElementById("data")?.textContent ?? "")).start();
