import { Bell, BellOff, Timer } from "lucide-react";
import { useState } from "react";
import { SILENCE, silenceMinutes } from "#web/issue/silence.ts";
import { useStored } from "#web/live/stored.ts";
import { IconButton } from "#web/ui/button.tsx";
import { Picker } from "#web/ui/picker.tsx";
import { toast } from "#web/ui/toast.tsx";
import { mayNotify, NOTIFY } from "./notifications.ts";

const SILENCES = [5, 10, 15, 30, 60, 120, 240, 480, 1440];
const inWords = (minutes: number) => (minutes < 60 ? `${minutes} min` : `${minutes / 60} h`);

export function InboxSettings() {
  const [, setSilence] = useStored(SILENCE);
  const [wanted, setWanted] = useStored(NOTIFY);
  const [allowed, setAllowed] = useState(mayNotify);
  const notify = allowed && wanted !== "";
  const minutes = silenceMinutes();

  async function toggleNotifications() {
    if (notify) return setWanted("");
    const granted = "Notification" in window && (await Notification.requestPermission()) === "granted";
    setAllowed(granted);
    if (granted) setWanted("on");
    else
      toast("The browser does not allow notifications from this page. Allow them in its site settings.", {
        failure: true,
      });
  }

  return (
    <>
      <Picker
        icon={Timer}
        label="Count work as silent after"
        options={() =>
          SILENCES.map((value) => ({ value: String(value), label: inWords(value), selected: value === minutes }))
        }
        onPick={setSilence}
      >
        Silent after {inWords(minutes)}
      </Picker>
      <IconButton
        icon={notify ? Bell : BellOff}
        label="Browser notifications"
        aria-pressed={notify}
        onClick={toggleNotifications}
      />
    </>
  );
}
