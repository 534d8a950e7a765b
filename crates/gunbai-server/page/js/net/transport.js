// What the page needs of a host: the server, or the static site's workers. All messages are JSON text.

/**
 * @typedef {object} Socket
 * @property {(text: string) => unknown} send Does nothing unless the socket is open.
 * @property {() => void} close
 */

/**
 * @typedef {object} SocketListener
 * @property {() => unknown} [open]
 * @property {(text: string) => unknown} message
 * @property {(forGood: boolean) => unknown} close
 */

/**
 * Something that the user should know for as long as it lasts.
 * @typedef {object} Notice
 * @property {"storage-refused" | "storage-full" | "other-tab" | "update"} kind
 * @property {string} [detail] In English.
 * @property {() => void} [accept] Takes the update.
 */

/**
 * @typedef {object} Host
 * @property {(name: string, args: string, file?: Blob) => Promise<any>} call Gives the answer, a `File` or
 *   `{error}`, and rejects if the host cannot be reached.
 * @property {(token: string | null, listener: SocketListener) => Socket} connect To a table, or with null to the engine.
 * @property {(listener: (notices: Notice[]) => void) => void} watch
 */

export {};
