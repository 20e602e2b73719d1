//! Streams, events and callbacks.

use super::*;
use crate::api::streams::cuda as api;

#[test]
fn a_destroyed_stream_is_an_invalid_handle() {
    let stream = ask(|stream| call!(api::StreamCreateWithPriority(stream, 1, -9))).unwrap();
    assert_eq!(ask(|priority| call!(api::StreamGetPriority(stream, priority))), Ok(-1));
    assert_eq!(call!([api::StreamQuery(stream), api::StreamDestroy(stream)]), [0, 0]);
    assert_eq!(call!([api::StreamSynchronize(stream), api::StreamDestroy(stream)]), [400, 400]);
}

#[test]
fn elapsed_time_needs_two_recorded_events_with_timing() {
    let [start, end, untimed] =
        [0, 0, 2].map(|flags| ask(|event| call!(api::EventCreateWithFlags(event, flags))).unwrap());
    let elapsed = |start, end| ask(|time| call!(api::EventElapsedTime(time, start, end)));
    assert_eq!(elapsed(start, end), Err(400));
    for event in [start, end, untimed] {
        assert_eq!(call!(api::EventRecord(event, Stream::DEFAULT)), 0);
    }
    assert!(elapsed(start, end).unwrap() >= 0.0);
    assert_eq!(elapsed(start, untimed), Err(400));
}

#[test]
fn a_callback_has_run_once_its_stream_is_idle() {
    unsafe extern "C" fn note(stream: Stream, status: Code, data: Address) {
        call!(*(data as *mut Option<(Stream, Code)>) = Some((stream, status)));
    }
    let mut seen: Option<(Stream, Code)> = None;
    assert_eq!(call!(api::StreamAddCallback(Stream(2), Some(note), &raw mut seen as Address, 0)), 0);
    assert_eq!((call!(api::StreamSynchronize(Stream(2))), seen), (0, Some((Stream(2), 0))));
}
