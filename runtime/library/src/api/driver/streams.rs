//! Streams and events, whose handles are the runtime API's.

use crate::api::Out;
use crate::api::streams::{Callback, HostFunction, cuda as runtime};
use crate::memory::Address;
use crate::stream::{Event, Stream};

driver_functions! {
    needs a_context;
    CtxGetStreamPriorityRange(least: Out<i32>, greatest: Out<i32>) = runtime::DeviceGetStreamPriorityRange(least, greatest);
    StreamCreate(stream: Out<Stream>, flags: u32) = runtime::StreamCreateWithFlags(stream, flags);
    StreamCreateWithPriority(stream: Out<Stream>, flags: u32, priority: i32) =
        runtime::StreamCreateWithPriority(stream, flags, priority);
    #[queued(stream)]
    StreamGetFlags(stream: Stream, flags: Out<u32>) = runtime::StreamGetFlags(stream, flags);
    #[queued(stream)]
    StreamGetPriority(stream: Stream, priority: Out<i32>) = runtime::StreamGetPriority(stream, priority);
    #[queued(stream)]
    StreamGetId(stream: Stream, id: Out<u64>) = runtime::StreamGetId(stream, id);
    #[queued(stream)]
    StreamGetCtx(stream: Stream, context: Out<crate::context::Context>) = context.set(stream.state()?.context);
    #[queued(stream)]
    StreamQuery(stream: Stream) = runtime::StreamQuery(stream);
    #[queued(stream)]
    StreamSynchronize(stream: Stream) = runtime::StreamSynchronize(stream);
    #[queued(stream)]
    StreamWaitEvent(stream: Stream, event: Event, flags: u32) = runtime::StreamWaitEvent(stream, event, flags);
    #[queued(stream)]
    StreamAddCallback(stream: Stream, callback: Option<Callback>, data: Address, flags: u32) =
        runtime::StreamAddCallback(stream, callback, data, flags);
    #[queued(stream)]
    LaunchHostFunc(stream: Stream, function: Option<HostFunction>, data: Address) =
        runtime::LaunchHostFunc(stream, function, data);
    StreamDestroy_v2(stream: Stream) = runtime::StreamDestroy(stream);

    EventCreate(event: Out<Event>, flags: u32) = runtime::EventCreateWithFlags(event, flags);
    #[queued(stream)]
    EventRecord(event: Event, stream: Stream) = runtime::EventRecord(event, stream);
    #[queued(stream)]
    EventRecordWithFlags(event: Event, stream: Stream, flags: u32) = runtime::EventRecordWithFlags(event, stream, flags);
    EventQuery(event: Event) = runtime::EventQuery(event);
    EventSynchronize(event: Event) = runtime::EventSynchronize(event);
    EventElapsedTime(milliseconds: Out<f32>, start: Event, end: Event) = runtime::EventElapsedTime(milliseconds, start, end);
    EventElapsedTime_v2(milliseconds: Out<f32>, start: Event, end: Event) = runtime::EventElapsedTime(milliseconds, start, end);
    EventDestroy_v2(event: Event) = runtime::EventDestroy(event);
}
