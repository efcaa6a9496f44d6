import { connect } from "./socket.ts";

// A module of its own, so that the socket opens before the modules that are imported after it run.
connect();
