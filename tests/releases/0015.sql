BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0015');
CREATE TABLE archive (
	player_id INTEGER NOT NULL, 
	match_id INTEGER NOT NULL, 
	game TEXT NOT NULL, 
	chat_id INTEGER, 
	opponent_id INTEGER NOT NULL, 
	live BOOLEAN NOT NULL, 
	CONSTRAINT pk_archive PRIMARY KEY (player_id, match_id), 
	CONSTRAINT fk_archive_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT fk_archive_match_id FOREIGN KEY(match_id) REFERENCES matches (id) ON DELETE CASCADE
);
INSERT INTO "archive" VALUES(2,1,'gomoku',1,3,0);
INSERT INTO "archive" VALUES(2,3,'gomoku',1,3,0);
INSERT INTO "archive" VALUES(5,4,'gomoku',3,0,0);
INSERT INTO "archive" VALUES(4,5,'reversi',4,2,1);
INSERT INTO "archive" VALUES(2,5,'reversi',4,4,1);
INSERT INTO "archive" VALUES(1,7,'bandera',6,0,1);
INSERT INTO "archive" VALUES(1,6,'bandera',4,0,0);
INSERT INTO "archive" VALUES(1,8,'gomoku',6,0,1);
INSERT INTO "archive" VALUES(1,9,'reversi',4,4,1);
INSERT INTO "archive" VALUES(4,9,'reversi',4,1,1);
INSERT INTO "archive" VALUES(1,10,'reversi',4,4,0);
INSERT INTO "archive" VALUES(4,10,'reversi',4,1,0);
INSERT INTO "archive" VALUES(1,11,'battleship',4,4,1);
INSERT INTO "archive" VALUES(4,11,'battleship',4,1,1);
INSERT INTO "archive" VALUES(1,13,'bandera',6,0,1);
INSERT INTO "archive" VALUES(1,17,'gomoku',4,4,1);
INSERT INTO "archive" VALUES(4,17,'gomoku',4,1,1);
CREATE TABLE bans (
	kind TEXT NOT NULL, 
	platform TEXT NOT NULL, 
	address TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	CONSTRAINT pk_bans PRIMARY KEY (kind, platform, address)
);
INSERT INTO "bans" VALUES('account','telegram','4000000000',1.79861154114038920403e+09);
CREATE TABLE blocks (
	player_id INTEGER NOT NULL, 
	blocked_id INTEGER NOT NULL, 
	digest TEXT, 
	CONSTRAINT pk_blocks PRIMARY KEY (player_id, blocked_id), 
	CONSTRAINT fk_blocks_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT fk_blocks_blocked_id FOREIGN KEY(blocked_id) REFERENCES players (id)
);
INSERT INTO "blocks" VALUES(5,2,NULL);
CREATE TABLE "boards" (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	match_id INTEGER, 
	chat_id INTEGER NOT NULL, 
	thread TEXT, 
	message TEXT, 
	cause TEXT, 
	seat INTEGER, 
	window JSON NOT NULL, 
	menu TEXT, 
	notice TEXT, 
	state TEXT NOT NULL, 
	revision INTEGER NOT NULL, 
	shown INTEGER NOT NULL, 
	purpose TEXT DEFAULT 'play' NOT NULL, 
	step INTEGER DEFAULT '0' NOT NULL, 
	follows_id INTEGER, reader_id INTEGER, 
	CONSTRAINT fk_boards_chat_id FOREIGN KEY(chat_id) REFERENCES chats (id), 
	CONSTRAINT fk_boards_match_id FOREIGN KEY(match_id) REFERENCES matches (id)
);
INSERT INTO "boards" VALUES(1,1,1,NULL,'4',NULL,NULL,'{"grid": [4, 2, 12]}',NULL,NULL,'active',20,20,'play',0,NULL,NULL);
INSERT INTO "boards" VALUES(3,1,1,NULL,NULL,NULL,0,'{}',NULL,NULL,'ephemeral',4,4,'menu',0,NULL,NULL);
INSERT INTO "boards" VALUES(4,1,1,NULL,'7',NULL,NULL,'{}',NULL,NULL,'active',2,2,'review',0,NULL,2);
INSERT INTO "boards" VALUES(5,2,3,NULL,'2',NULL,0,'{}',NULL,NULL,'active',4,4,'play',0,NULL,NULL);
INSERT INTO "boards" VALUES(6,3,1,NULL,'9',NULL,NULL,'{"grid": [0, 0, 3]}',NULL,NULL,'active',7,7,'play',0,NULL,NULL);
INSERT INTO "boards" VALUES(8,3,1,NULL,NULL,NULL,0,'{}',NULL,NULL,'ephemeral',4,4,'menu',0,NULL,NULL);
INSERT INTO "boards" VALUES(9,3,1,NULL,'12',NULL,NULL,'{}',NULL,NULL,'active',2,2,'review',0,NULL,2);
INSERT INTO "boards" VALUES(10,4,3,NULL,'4',NULL,NULL,'{}',NULL,NULL,'active',2,2,'review',0,NULL,5);
INSERT INTO "boards" VALUES(11,NULL,4,NULL,'2',NULL,NULL,'{}',NULL,NULL,'active',6,6,'tournament',0,NULL,NULL);
INSERT INTO "boards" VALUES(12,5,2,NULL,'4',NULL,0,'{}',NULL,NULL,'active',4,4,'play',0,NULL,NULL);
INSERT INTO "boards" VALUES(13,5,2,NULL,'3',NULL,NULL,'{}',NULL,'paired','active',1,1,'notice',0,12,NULL);
INSERT INTO "boards" VALUES(14,5,5,NULL,'4',NULL,1,'{}',NULL,NULL,'active',4,4,'play',0,NULL,NULL);
INSERT INTO "boards" VALUES(15,5,5,NULL,'3',NULL,NULL,'{}',NULL,'paired','active',1,1,'notice',0,14,NULL);
INSERT INTO "boards" VALUES(16,6,4,NULL,'4',NULL,NULL,'{}',NULL,NULL,'active',4,4,'play',0,NULL,NULL);
INSERT INTO "boards" VALUES(17,7,6,NULL,'2',NULL,0,'{}',NULL,NULL,'active',2,2,'play',0,NULL,NULL);
INSERT INTO "boards" VALUES(18,8,6,NULL,'4',NULL,0,'{"grid": [3, 3, 3]}',NULL,NULL,'active',3,3,'play',0,NULL,NULL);
INSERT INTO "boards" VALUES(19,9,4,NULL,'6',NULL,NULL,'{}',NULL,NULL,'active',7,7,'play',0,NULL,NULL);
INSERT INTO "boards" VALUES(20,9,4,NULL,'7',NULL,NULL,'{}',NULL,'accepted','active',1,1,'notice',0,19,NULL);
INSERT INTO "boards" VALUES(21,9,4,NULL,'8',NULL,NULL,'{}',NULL,'turn','active',1,1,'notice',0,19,NULL);
INSERT INTO "boards" VALUES(22,9,4,NULL,'9',NULL,NULL,'{}',NULL,'turn','active',1,1,'notice',0,19,NULL);
INSERT INTO "boards" VALUES(23,10,4,NULL,'11',NULL,NULL,'{}',NULL,NULL,'active',6,6,'play',0,NULL,NULL);
INSERT INTO "boards" VALUES(24,10,4,NULL,'12',NULL,NULL,'{}',NULL,'accepted','active',1,1,'notice',0,23,NULL);
INSERT INTO "boards" VALUES(25,10,4,NULL,NULL,NULL,1,'{}',NULL,NULL,'ephemeral',4,4,'menu',0,NULL,NULL);
INSERT INTO "boards" VALUES(26,11,4,NULL,'15',NULL,NULL,'{}',NULL,NULL,'active',4,4,'play',0,NULL,NULL);
INSERT INTO "boards" VALUES(27,11,4,NULL,'16',NULL,NULL,'{}',NULL,'accepted','active',1,1,'notice',0,26,NULL);
INSERT INTO "boards" VALUES(28,12,4,NULL,'18',NULL,NULL,'{}',NULL,NULL,'active',1,1,'play',0,NULL,NULL);
INSERT INTO "boards" VALUES(29,13,6,NULL,'7',NULL,0,'{}',NULL,NULL,'active',1,1,'play',0,NULL,NULL);
INSERT INTO "boards" VALUES(30,14,6,NULL,'9',NULL,0,'{}',NULL,NULL,'active',1,1,'play',0,NULL,NULL);
INSERT INTO "boards" VALUES(31,15,6,NULL,'11',NULL,0,'{}',NULL,NULL,'active',1,1,'play',0,NULL,NULL);
INSERT INTO "boards" VALUES(32,16,6,NULL,'13',NULL,0,'{}',NULL,NULL,'active',1,1,'play',0,NULL,NULL);
INSERT INTO "boards" VALUES(33,NULL,4,NULL,'20',NULL,NULL,'{}',NULL,NULL,'active',2,2,'tournament',0,NULL,NULL);
INSERT INTO "boards" VALUES(34,17,4,NULL,'22',NULL,NULL,'{"grid": [3, 3, 2]}',NULL,NULL,'active',4,4,'play',0,NULL,NULL);
INSERT INTO "boards" VALUES(35,17,4,NULL,'23',NULL,NULL,'{}',NULL,'accepted','active',1,1,'notice',0,34,NULL);
INSERT INTO "boards" VALUES(36,18,3,NULL,'6',NULL,0,'{}',NULL,NULL,'active',1,1,'play',0,NULL,NULL);
INSERT INTO "boards" VALUES(37,19,1,NULL,'17',NULL,NULL,'{}',NULL,NULL,'active',2,2,'play',0,NULL,NULL);
INSERT INTO "boards" VALUES(38,7,6,NULL,NULL,NULL,0,'{}',NULL,NULL,'web',1,2147483647,'play',0,NULL,NULL);
CREATE TABLE bots (
	platform TEXT NOT NULL, 
	identity TEXT NOT NULL, 
	CONSTRAINT pk_bots PRIMARY KEY (platform)
);
INSERT INTO "bots" VALUES('telegram','5000000000');
CREATE TABLE budgets (
	platform TEXT NOT NULL, 
	address TEXT NOT NULL, 
	free_at DOUBLE NOT NULL, 
	CONSTRAINT pk_budgets PRIMARY KEY (platform, address)
);
CREATE TABLE chats (
	id INTEGER NOT NULL, 
	platform TEXT NOT NULL, 
	address TEXT NOT NULL, 
	private BOOLEAN NOT NULL, 
	language TEXT NOT NULL, 
	style TEXT DEFAULT 'emoji' NOT NULL, inline BOOLEAN DEFAULT 0 NOT NULL, owner_id INTEGER, server TEXT, inline_address TEXT, 
	CONSTRAINT pk_chats PRIMARY KEY (id), 
	CONSTRAINT uq_chats_platform_address UNIQUE (platform, address)
);
INSERT INTO "chats" VALUES(1,'telegram','-5000000008',0,'en','emoji',0,NULL,NULL,'inline -5000000008');
INSERT INTO "chats" VALUES(2,'telegram','5000000003',1,'en','emoji',0,4,NULL,NULL);
INSERT INTO "chats" VALUES(3,'telegram','5000000004',1,'en','emoji',0,5,NULL,NULL);
INSERT INTO "chats" VALUES(4,'telegram','-5000000005',0,'en','emoji',0,NULL,NULL,'inline -5000000005');
INSERT INTO "chats" VALUES(5,'telegram','5000000006',1,'en','emoji',0,2,NULL,NULL);
INSERT INTO "chats" VALUES(6,'telegram','5000000002',1,'en','emoji',0,1,NULL,NULL);
CREATE TABLE daily_attempts (
	player_id INTEGER NOT NULL, 
	game TEXT NOT NULL, 
	day INTEGER NOT NULL, 
	size INTEGER NOT NULL, 
	match_id INTEGER NOT NULL, 
	taps INTEGER, 
	solved_at DOUBLE, 
	CONSTRAINT pk_daily_attempts PRIMARY KEY (player_id, game, day, size), 
	CONSTRAINT fk_daily_attempts_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT uq_daily_attempts_match_id UNIQUE (match_id), 
	CONSTRAINT fk_daily_attempts_match_id FOREIGN KEY(match_id) REFERENCES matches (id)
);
INSERT INTO "daily_attempts" VALUES(1,'bandera',20833,4,13,NULL,NULL);
CREATE TABLE daily_deals (
	game TEXT NOT NULL, 
	day INTEGER NOT NULL, 
	size INTEGER NOT NULL, 
	position TEXT NOT NULL, 
	par JSON NOT NULL, 
	CONSTRAINT pk_daily_deals PRIMARY KEY (game, day, size)
);
INSERT INTO "daily_deals" VALUES('bandera',20833,4,'{"size":4,"colours":[1,0,0,2,0,0,1,1,1,1,0,1,0,1,2,1],"white_only":false,"taps":0,"last":null,"rainbow":false}','[]');
CREATE TABLE daily_reminders (
	player_id INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	CONSTRAINT pk_daily_reminders PRIMARY KEY (player_id), 
	CONSTRAINT fk_daily_reminders_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "daily_reminders" VALUES(4,1800086483.0);
CREATE TABLE entrants (
	tournament_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	presence TEXT NOT NULL, 
	seed INTEGER NOT NULL, 
	free_at DOUBLE NOT NULL, 
	note_id INTEGER, 
	CONSTRAINT pk_entrants PRIMARY KEY (tournament_id, player_id), 
	CONSTRAINT fk_entrants_tournament_id FOREIGN KEY(tournament_id) REFERENCES tournaments (id), 
	CONSTRAINT fk_entrants_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "entrants" VALUES(1,4,'playing',0,1.80000012764999818802e+09,NULL);
INSERT INTO "entrants" VALUES(1,2,'playing',1,1.80000012764999818802e+09,NULL);
INSERT INTO "entrants" VALUES(2,1,'playing',1,1.80000022854999709122e+09,NULL);
CREATE TABLE events (
	match_id INTEGER NOT NULL, 
	sequence INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	seat INTEGER, 
	detail TEXT, 
	position TEXT, 
	parent INTEGER, 
	origin TEXT, 
	at DOUBLE NOT NULL, 
	CONSTRAINT pk_events PRIMARY KEY (match_id, sequence), 
	CONSTRAINT fk_events_match_id FOREIGN KEY(match_id) REFERENCES matches (id), 
	CONSTRAINT uq_events_origin UNIQUE (origin)
);
INSERT INTO "events" VALUES(1,0,'create',NULL,NULL,'{"stones":[],"rule":"freestyle","step":null,"swapped":false,"chosen_at":0,"dealt":0}',NULL,'telegram:5000000000:2:1800000003',1800000003.05);
INSERT INTO "events" VALUES(1,1,'begin',NULL,NULL,NULL,NULL,'telegram:5000000009',1800000006.8);
INSERT INTO "events" VALUES(1,2,'move',0,'e8','{"stones":[[7,4]],"rule":"freestyle","step":null,"swapped":false,"chosen_at":0,"dealt":0}',0,'telegram:5000000010',1.80000001289999985686e+09);
INSERT INTO "events" VALUES(1,3,'move',1,'d8','{"stones":[[7,4],[7,3]],"rule":"freestyle","step":null,"swapped":false,"chosen_at":0,"dealt":0}',2,'telegram:5000000011',1.80000001594999980928e+09);
INSERT INTO "events" VALUES(1,4,'move',0,'f8','{"stones":[[7,4],[7,3],[7,5]],"rule":"freestyle","step":null,"swapped":false,"chosen_at":0,"dealt":0}',3,'telegram:5000000012',1.80000001899999976162e+09);
INSERT INTO "events" VALUES(1,5,'move',1,'k5','{"stones":[[7,4],[7,3],[7,5],[4,10]],"rule":"freestyle","step":null,"swapped":false,"chosen_at":0,"dealt":0}',4,'telegram:5000000014',1.80000002509999966621e+09);
INSERT INTO "events" VALUES(1,6,'move',0,'g8','{"stones":[[7,4],[7,3],[7,5],[4,10],[7,6]],"rule":"freestyle","step":null,"swapped":false,"chosen_at":0,"dealt":0}',5,'telegram:5000000016',1.80000003119999957088e+09);
INSERT INTO "events" VALUES(1,7,'move',1,'k6','{"stones":[[7,4],[7,3],[7,5],[4,10],[7,6],[5,10]],"rule":"freestyle","step":null,"swapped":false,"chosen_at":0,"dealt":0}',6,'telegram:5000000018',1.80000003729999947547e+09);
INSERT INTO "events" VALUES(1,8,'move',0,'h9','{"stones":[[7,4],[7,3],[7,5],[4,10],[7,6],[5,10],[8,7]],"rule":"freestyle","step":null,"swapped":false,"chosen_at":0,"dealt":0}',7,'telegram:5000000020',1.80000004339999938006e+09);
INSERT INTO "events" VALUES(1,9,'move',1,'k7','{"stones":[[7,4],[7,3],[7,5],[4,10],[7,6],[5,10],[8,7],[6,10]],"rule":"freestyle","step":null,"swapped":false,"chosen_at":0,"dealt":0}',8,'telegram:5000000021',1.8000000464499993324e+09);
INSERT INTO "events" VALUES(1,10,'move',0,'h10','{"stones":[[7,4],[7,3],[7,5],[4,10],[7,6],[5,10],[8,7],[6,10],[9,7]],"rule":"freestyle","step":null,"swapped":false,"chosen_at":0,"dealt":0}',9,'telegram:5000000022',1.80000004949999928473e+09);
INSERT INTO "events" VALUES(1,11,'move',1,'c12','{"stones":[[7,4],[7,3],[7,5],[4,10],[7,6],[5,10],[8,7],[6,10],[9,7],[11,2]],"rule":"freestyle","step":null,"swapped":false,"chosen_at":0,"dealt":0}',10,'telegram:5000000024',1.80000005559999918941e+09);
INSERT INTO "events" VALUES(1,12,'move',0,'g9','{"stones":[[7,4],[7,3],[7,5],[4,10],[7,6],[5,10],[8,7],[6,10],[9,7],[11,2],[8,6]],"rule":"freestyle","step":null,"swapped":false,"chosen_at":0,"dealt":0}',11,'telegram:5000000025',1.80000005864999914166e+09);
INSERT INTO "events" VALUES(1,13,'end',0,NULL,NULL,NULL,'telegram:5000000028',1.80000006779999899859e+09);
INSERT INTO "events" VALUES(2,0,'create',NULL,NULL,'{"discs":[4067139094927312641,4114968215615612],"turn":0,"last":[6,1],"passed":null,"dealt":[]}',NULL,'telegram:5000000000:26:1800000084',1.80000008424999880787e+09);
INSERT INTO "events" VALUES(2,1,'begin',NULL,NULL,NULL,NULL,NULL,1.80000008424999880787e+09);
INSERT INTO "events" VALUES(2,2,'move',0,'c8','{"discs":[4359332110985529089,152328309110908],"turn":1,"last":[7,2],"passed":null,"dealt":[]}',0,'telegram:5000000031',1.80000008494999885564e+09);
INSERT INTO "events" VALUES(2,3,'end',NULL,NULL,NULL,NULL,NULL,1.80000008494999885564e+09);
INSERT INTO "events" VALUES(2,4,'move',1,'h7','{"discs":[4359261604802397953,36251631511206012],"turn":0,"last":[6,7],"passed":null,"dealt":[]}',2,NULL,1.80000008494999885564e+09);
INSERT INTO "events" VALUES(3,0,'create',NULL,NULL,'{"stones":[],"rule":"freestyle","step":null,"swapped":false,"chosen_at":0,"dealt":0}',NULL,'telegram:5000000000:28:1800000085',1.80000008524999880786e+09);
INSERT INTO "events" VALUES(3,1,'begin',NULL,NULL,NULL,NULL,'telegram:5000000032',1.8000000869999988079e+09);
INSERT INTO "events" VALUES(3,2,'move',0,'h8','{"stones":[[7,7]],"rule":"freestyle","step":null,"swapped":false,"chosen_at":0,"dealt":0}',0,'telegram:5000000033',1.80000009309999871257e+09);
INSERT INTO "events" VALUES(3,3,'move',1,'a1','{"stones":[[7,7],[0,0]],"rule":"freestyle","step":null,"swapped":false,"chosen_at":0,"dealt":0}',2,'telegram:5000000035',1.80000009919999861716e+09);
INSERT INTO "events" VALUES(3,4,'end',0,NULL,NULL,NULL,'telegram:5000000038',1.80000010834999847417e+09);
INSERT INTO "events" VALUES(4,0,'create',NULL,NULL,'{"stones":[],"rule":"freestyle","step":null,"swapped":false,"chosen_at":0,"dealt":0}',NULL,'telegram:5000000000:41:1800000119',1.80000011984999823575e+09);
INSERT INTO "events" VALUES(4,1,'move',0,'h8','{"stones":[[7,7]],"rule":"freestyle","step":null,"swapped":false,"chosen_at":0,"dealt":0}',0,NULL,1.80000011984999823575e+09);
INSERT INTO "events" VALUES(4,2,'move',1,'a1','{"stones":[[7,7],[0,0]],"rule":"freestyle","step":null,"swapped":false,"chosen_at":0,"dealt":0}',1,NULL,1.80000011984999823575e+09);
INSERT INTO "events" VALUES(4,3,'move',0,'h9','{"stones":[[7,7],[0,0],[8,7]],"rule":"freestyle","step":null,"swapped":false,"chosen_at":0,"dealt":0}',2,NULL,1.80000011984999823575e+09);
INSERT INTO "events" VALUES(4,4,'move',1,'a2','{"stones":[[7,7],[0,0],[8,7],[1,0]],"rule":"freestyle","step":null,"swapped":false,"chosen_at":0,"dealt":0}',3,NULL,1.80000011984999823575e+09);
INSERT INTO "events" VALUES(4,5,'move',0,'h10','{"stones":[[7,7],[0,0],[8,7],[1,0],[9,7]],"rule":"freestyle","step":null,"swapped":false,"chosen_at":0,"dealt":0}',4,NULL,1.80000011984999823575e+09);
INSERT INTO "events" VALUES(5,0,'create',NULL,NULL,'{"discs":[34628173824,68853694464],"turn":0,"last":null,"passed":null,"dealt":[]}',NULL,NULL,1.80000012999999809259e+09);
INSERT INTO "events" VALUES(5,1,'begin',NULL,NULL,NULL,NULL,NULL,1.80000012999999809259e+09);
INSERT INTO "events" VALUES(5,2,'move',0,'f5','{"discs":[240786604032,134217728],"turn":1,"last":[4,5],"passed":null,"dealt":[]}',0,'telegram:5000000045',1.80000013269999814035e+09);
INSERT INTO "events" VALUES(5,3,'move',1,'f4','{"discs":[240518168576,939524096],"turn":0,"last":[3,5],"passed":null,"dealt":[]}',2,'telegram:5000000046',1.80000013339999818794e+09);
INSERT INTO "events" VALUES(6,0,'create',NULL,NULL,'{"size":3,"colours":[2,1,0,2,0,1,2,0,0],"white_only":false,"taps":0,"last":null,"rainbow":false}',NULL,'telegram:5000000000:49:1800000133',1.80000013369999814043e+09);
INSERT INTO "events" VALUES(6,1,'begin',NULL,NULL,NULL,NULL,NULL,1.80000013369999814043e+09);
INSERT INTO "events" VALUES(7,0,'create',NULL,NULL,'{"size":5,"colours":[1,0,1,0,1,2,1,1,0,1,0,0,1,0,1,1,1,1,2,0,1,0,0,2,1],"white_only":false,"taps":0,"last":null,"rainbow":false}',NULL,'telegram:5000000000:50:1800000133',1.80000013369999814043e+09);
INSERT INTO "events" VALUES(7,1,'begin',NULL,NULL,NULL,NULL,NULL,1.80000013369999814043e+09);
INSERT INTO "events" VALUES(6,2,'move',0,'a3','{"size":3,"colours":[1,1,0,1,0,1,0,0,0],"white_only":false,"taps":1,"last":[2,0],"rainbow":false}',0,'telegram:5000000047',1.80000013439999818802e+09);
INSERT INTO "events" VALUES(6,3,'move',0,'c2','{"size":3,"colours":[0,0,0,0,0,2,0,0,0],"white_only":false,"taps":2,"last":[1,2],"rainbow":false}',2,'telegram:5000000048',1.80000013744999814036e+09);
INSERT INTO "events" VALUES(6,4,'move',0,'c2','{"size":3,"colours":[0,0,0,0,0,0,0,0,0],"white_only":false,"taps":3,"last":[1,2],"rainbow":false}',3,'telegram:5000000049',1.80000015049999809264e+09);
INSERT INTO "events" VALUES(7,2,'move',0,'a1','{"size":5,"colours":[2,0,1,0,0,2,0,1,0,0,0,0,1,0,1,1,1,1,2,0,0,0,0,2,0],"white_only":false,"taps":1,"last":[0,0],"rainbow":false}',0,'telegram:5000000050',1.80000015354999804489e+09);
INSERT INTO "events" VALUES(8,0,'create',NULL,NULL,'{"stones":[],"rule":"freestyle","step":null,"swapped":false,"chosen_at":0,"dealt":0}',NULL,'telegram:5000000000:55:1800000153',1.80000015354999804489e+09);
INSERT INTO "events" VALUES(8,1,'begin',NULL,NULL,NULL,NULL,NULL,1.80000015354999804489e+09);
INSERT INTO "events" VALUES(8,2,'move',0,'h8','{"stones":[[7,7]],"rule":"freestyle","step":null,"swapped":false,"chosen_at":0,"dealt":0}',0,'telegram:5000000051',1.80000015524999809266e+09);
INSERT INTO "events" VALUES(8,3,'move',1,'h7','{"stones":[[7,7],[6,7]],"rule":"freestyle","step":null,"swapped":false,"chosen_at":0,"dealt":0}',2,NULL,1.80000015524999809266e+09);
INSERT INTO "events" VALUES(9,0,'create',NULL,NULL,'{"discs":[34628173824,68853694464],"turn":0,"last":null,"passed":null,"dealt":[]}',NULL,'telegram:5000000000:57:1800000155',1.80000015554999804497e+09);
INSERT INTO "events" VALUES(9,1,'begin',NULL,NULL,NULL,NULL,'telegram:5000000052',1.80000015659999799723e+09);
INSERT INTO "events" VALUES(9,2,'move',0,'f5','{"discs":[240786604032,134217728],"turn":1,"last":[4,5],"passed":null,"dealt":[]}',0,'telegram:5000000053',1.8000001626999979019e+09);
INSERT INTO "events" VALUES(9,3,'move',1,'d6','{"discs":[206426865664,8830586978304],"turn":0,"last":[5,3],"passed":null,"dealt":[]}',2,'telegram:5000000054',1.80000016879999780649e+09);
INSERT INTO "events" VALUES(10,0,'create',NULL,NULL,'{"discs":[34628173824,68853694464],"turn":0,"last":null,"passed":null,"dealt":[]}',NULL,'telegram:5000000000:61:1800000174',1.80000017419999766348e+09);
INSERT INTO "events" VALUES(10,1,'begin',NULL,NULL,NULL,NULL,'telegram:5000000055',1.80000017794999766351e+09);
INSERT INTO "events" VALUES(10,2,'move',0,'f5','{"discs":[240786604032,134217728],"turn":1,"last":[4,5],"passed":null,"dealt":[]}',0,'telegram:5000000056',1.80000018404999756809e+09);
INSERT INTO "events" VALUES(10,3,'move',1,'d6','{"discs":[206426865664,8830586978304],"turn":0,"last":[5,3],"passed":null,"dealt":[]}',2,'telegram:5000000057',1.80000018709999752043e+09);
INSERT INTO "events" VALUES(10,4,'end',1,NULL,NULL,NULL,'telegram:5000000060',1.80000019624999737736e+09);
INSERT INTO "events" VALUES(11,0,'create',NULL,NULL,'{"seas":[{"ships":[17708874310761169551360,448,8665580274997661924293869568,6291456,100663296,619574482552497452036915200,536870912,9007199254740992,19807040628566084398385987584,79228162514264337593543950336],"ready":false,"first_end":null,"shots":0,"volley":[],"by_hand":false},{"ships":[1006632960,448,4299165696,3541774862152233910272,14855280471424563298789490688,634444270133757390885801164800,17179869184,2251799813685248,9223372036854775808,147573952589676412928],"ready":false,"first_end":null,"shots":0,"volley":[],"by_hand":false}],"blind":false,"turn":0}',NULL,'telegram:5000000000:68:1800000198',1.80000019859999728201e+09);
INSERT INTO "events" VALUES(11,1,'begin',NULL,NULL,NULL,NULL,'telegram:5000000061',1.80000021234999728206e+09);
INSERT INTO "events" VALUES(11,2,'move',1,'ready','{"seas":[{"ships":[17708874310761169551360,448,8665580274997661924293869568,6291456,100663296,619574482552497452036915200,536870912,9007199254740992,19807040628566084398385987584,79228162514264337593543950336],"ready":false,"first_end":null,"shots":0,"volley":[],"by_hand":false},{"ships":[1006632960,448,4299165696,3541774862152233910272,14855280471424563298789490688,634444270133757390885801164800,17179869184,2251799813685248,9223372036854775808,147573952589676412928],"ready":true,"first_end":null,"shots":0,"volley":[],"by_hand":false}],"blind":false,"turn":0}',0,'telegram:5000000062',1.80000021844999718665e+09);
INSERT INTO "events" VALUES(12,0,'create',NULL,NULL,'{"stones":[],"rule":"freestyle","step":null,"swapped":false,"chosen_at":0,"dealt":0}',NULL,'telegram:5000000000:71:1800000220',1.8000002207999970913e+09);
INSERT INTO "events" VALUES(13,0,'create',NULL,NULL,'{"size":4,"colours":[1,0,0,2,0,0,1,1,1,1,0,1,0,1,2,1],"white_only":false,"taps":0,"last":null,"rainbow":false}',NULL,'telegram:5000000063',1.80000022454999709133e+09);
INSERT INTO "events" VALUES(13,1,'begin',NULL,NULL,NULL,NULL,NULL,1.80000022454999709133e+09);
INSERT INTO "events" VALUES(14,0,'create',NULL,NULL,'{"discs":[34628173824,68853694464],"turn":0,"last":null,"passed":null,"dealt":[]}',NULL,'telegram:5000000000:74:1800000224',1.80000022484999704355e+09);
INSERT INTO "events" VALUES(15,0,'create',NULL,NULL,'{"discs":[9164822982306046078,4505859020234240],"turn":0,"last":[1,1],"passed":null,"dealt":[]}',NULL,'telegram:5000000000:75:1800000225',1.80000022584999704363e+09);
INSERT INTO "events" VALUES(15,1,'begin',NULL,NULL,NULL,NULL,NULL,1.80000022584999704363e+09);
INSERT INTO "events" VALUES(16,0,'create',NULL,NULL,'{"discs":[34628173824,68853694464],"turn":0,"last":null,"passed":null,"dealt":[]}',NULL,'telegram:5000000000:76:1800000226',1.80000022684999704362e+09);
INSERT INTO "events" VALUES(16,1,'begin',NULL,NULL,NULL,NULL,NULL,1.80000022684999704362e+09);
INSERT INTO "events" VALUES(17,0,'create',NULL,NULL,'{"stones":[],"rule":"renju","step":"place three","swapped":false,"chosen_at":0,"dealt":0}',NULL,'telegram:5000000000:79:1800000230',1.80000023089999699587e+09);
INSERT INTO "events" VALUES(17,1,'begin',NULL,NULL,NULL,NULL,'telegram:5000000065',1.80000023464999699598e+09);
INSERT INTO "events" VALUES(17,2,'move',0,'h8','{"stones":[[7,7]],"rule":"renju","step":"place three","swapped":false,"chosen_at":0,"dealt":0}',0,'telegram:5000000066',1.80000024074999690057e+09);
INSERT INTO "events" VALUES(18,0,'create',NULL,NULL,'{"seas":[{"ships":[634444875186963008559094169600,33849922949209616891772928,158611218649166799550097129472,275146342400,8804682956800,1239148965104994904073830400,16,1073741824,68719476736,2251799813685248],"ready":false,"first_end":null,"shots":0,"volley":[],"by_hand":false},{"ships":[151263445660343887462400,33587232,19826402331145849943762141184,12,577023702256844800,634444270133757390885801164800,512,1024,4294967296,4722366482869645213696],"ready":false,"first_end":null,"shots":0,"volley":[],"by_hand":false}],"blind":false,"turn":0}',NULL,'telegram:5000000000:83:1800000243',1.80000024309999680522e+09);
INSERT INTO "events" VALUES(19,0,'create',NULL,NULL,'{"stones":[],"rule":"freestyle","step":null,"swapped":false,"chosen_at":0,"dealt":0}',NULL,'telegram:5000000000:84:1800000243',1.80000024309999680522e+09);
INSERT INTO "events" VALUES(19,1,'end',NULL,NULL,NULL,NULL,'telegram:5000000067',1.80000024379999685282e+09);
CREATE TABLE group_rules (
	platform TEXT NOT NULL, 
	address TEXT NOT NULL, 
	home TEXT, 
	home_link TEXT, 
	admins_open_tournaments BOOLEAN NOT NULL, 
	tidy BOOLEAN NOT NULL, 
	CONSTRAINT pk_group_rules PRIMARY KEY (platform, address)
);
INSERT INTO "group_rules" VALUES('telegram','-5000000008',NULL,NULL,0,1);
CREATE TABLE heartbeat (
	id INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	CONSTRAINT pk_heartbeat PRIMARY KEY (id)
);
INSERT INTO "heartbeat" VALUES(1,1.80000024614999675747e+09);
CREATE TABLE matches (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	game TEXT NOT NULL, 
	chat_id INTEGER, 
	status TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	invitee_id INTEGER, 
	host_id INTEGER, 
	wake_at DOUBLE, 
	computer_due BOOLEAN NOT NULL, 
	par_due BOOLEAN NOT NULL, 
	details TEXT NOT NULL, 
	updated_at DOUBLE NOT NULL, code TEXT, mode TEXT DEFAULT 'casual' NOT NULL, invited_username TEXT, twin_id INTEGER, allowed DOUBLE, queued BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT fk_matches_chat_id FOREIGN KEY(chat_id) REFERENCES chats (id), 
	CONSTRAINT fk_matches_host_id FOREIGN KEY(host_id) REFERENCES players (id), 
	CONSTRAINT fk_matches_invitee_id FOREIGN KEY(invitee_id) REFERENCES players (id)
);
INSERT INTO "matches" VALUES(1,'gomoku',1,'finished',13,NULL,NULL,NULL,0,0,'{"options":{"size":15},"mode":{},"history":{"head":[12,[6,5]]},"challenge":{"seat":0},"result":{"ending":"resigned","winner":1}}',1.80000006779999899859e+09,NULL,'casual',NULL,NULL,NULL,0);
INSERT INTO "matches" VALUES(2,'reversi',3,'finished',4,NULL,NULL,NULL,0,0,'{"options":{"size":8},"mode":{"problem":{"code":"387161754d3f0701.e9e8ab2c0f87c.0.b7","goal":"win","rating":1500,"solution":["a8","b1","h1","h8","h7","g8","b8","c8"]},"solution":["a8","b1","h1","h8","h7","g8","b8","c8"],"rated":true,"tried":"c8","verdict":{"finding":"loses","line":["h7","h1","b1","h8","a8","b8","g8"],"score":"36–28"},"ahead":["h1","b1","h8","a8","b8","g8"]},"history":{"head":[4,[1,1]]},"result":{"ending":"played","winner":1}}',1.80000008494999885564e+09,NULL,'tactic',NULL,NULL,NULL,0);
INSERT INTO "matches" VALUES(3,'gomoku',1,'finished',4,NULL,NULL,NULL,0,0,'{"options":{"size":15},"mode":{},"history":{"head":[3,[1,1]]},"challenge":{"seat":0},"result":{"ending":"resigned","winner":1}}',1.80000010834999847417e+09,NULL,'casual',NULL,NULL,NULL,0);
INSERT INTO "matches" VALUES(4,'gomoku',3,'finished',5,NULL,5,NULL,0,0,'{"options":{"size":15},"mode":{"importer_id":5,"names":["",""]},"history":{"head":[5,[3,2]]},"result":{"ending":"abandoned"}}',1.80000011984999823575e+09,NULL,'imported',NULL,NULL,NULL,0);
INSERT INTO "matches" VALUES(5,'reversi',4,'live',3,NULL,NULL,1.80000082539999628067e+09,0,0,'{"options":{"size":8},"mode":{"tournament_id":1,"moves_before_a_draw":5},"history":{"head":[3,[1,1]]},"due":[0],"timing":{"clock":{"control":{"minutes":10,"increment":5},"left":[600.0,600.0],"since":3,"allowed":600.0}},"challenge":{"seat":0}}',1.80000013369999814043e+09,NULL,'paired',NULL,NULL,600.0,0);
INSERT INTO "matches" VALUES(6,'bandera',4,'finished',4,NULL,NULL,NULL,0,0,'{"options":{"size":3},"mode":{},"history":{"head":[4,[3]]},"help":{"par":["a1","b1","b1"]},"result":{"ending":"played","winner":0}}',1.80000015049999809264e+09,NULL,'casual',NULL,NULL,NULL,0);
INSERT INTO "matches" VALUES(7,'bandera',6,'live',2,NULL,NULL,NULL,0,0,'{"options":{"size":5},"mode":{},"history":{"head":[2,[1]]},"due":[0],"help":{"par":["e5","e2","e5","e2","c4","b2","b2","c4"]}}',1.80000015354999804489e+09,NULL,'casual',NULL,NULL,NULL,0);
INSERT INTO "matches" VALUES(8,'gomoku',6,'live',3,NULL,NULL,NULL,0,0,'{"options":{"size":15},"mode":{},"history":{"head":[3,[1,1]]},"due":[0]}',1.80000015524999809266e+09,NULL,'casual',NULL,NULL,NULL,0);
INSERT INTO "matches" VALUES(9,'reversi',4,'live',3,NULL,NULL,1.80008656879999780651e+09,0,0,'{"options":{"size":8},"mode":{},"history":{"head":[3,[1,1]]},"due":[0],"timing":{"slow":true,"wait":"silent"},"challenge":{"seat":0}}',1.80000016879999780649e+09,NULL,'casual',NULL,NULL,NULL,0);
INSERT INTO "matches" VALUES(10,'reversi',4,'finished',4,NULL,NULL,NULL,0,0,'{"options":{"size":8},"mode":{},"history":{"head":[3,[1,1]]},"challenge":{"seat":0},"result":{"ending":"resigned","winner":0}}',1.80000019624999737736e+09,NULL,'casual',NULL,NULL,NULL,0);
INSERT INTO "matches" VALUES(11,'battleship',4,'live',2,NULL,NULL,1.80000039844999718671e+09,0,0,'{"options":{"size":10},"mode":{},"history":{"head":[2,[0,0]]},"due":[0],"timing":{"wait":"silent"},"challenge":{"seat":0}}',1.80000021844999718665e+09,NULL,'casual',NULL,NULL,NULL,0);
INSERT INTO "matches" VALUES(12,'gomoku',4,'challenge',0,NULL,NULL,1.80000382079999709126e+09,0,0,'{"options":{"size":15},"mode":{},"history":{"head":[0,[0,0]]},"timing":{},"challenge":{"seat":0}}',1.8000002207999970913e+09,NULL,'casual',NULL,NULL,NULL,0);
INSERT INTO "matches" VALUES(13,'bandera',6,'live',1,NULL,NULL,NULL,0,1,'{"options":{"size":4},"mode":{"day":20833},"history":{"head":[0,[0]]},"due":[0],"help":{"par":null}}',1.80000022454999709133e+09,NULL,'daily',NULL,NULL,NULL,0);
INSERT INTO "matches" VALUES(14,'reversi',6,'challenge',0,NULL,NULL,1.80008662484999704365e+09,0,0,'{"options":{"size":8},"mode":{"code":"4MNPZX45HY43"},"history":{"head":[0,[0,0]]},"timing":{},"challenge":{"seat":0}}',1.80000022484999704355e+09,'4MNPZX45HY43','invited',NULL,NULL,NULL,0);
INSERT INTO "matches" VALUES(15,'reversi',6,'live',1,NULL,NULL,NULL,0,0,'{"options":{"size":8},"mode":{"problem":{"code":"7f2ffdf1f1b0207e.10020e0e4f1e00.0.b2","goal":"win","rating":1500,"solution":["a1","a2","g2","h1","h2","h7","g7","h8"]},"solution":["a1","a2","g2","h1","h2","h7","g7","h8"],"rated":true},"history":{"head":[0,[0,0]]},"due":[0]}',1.80000022584999704363e+09,NULL,'tactic',NULL,NULL,NULL,0);
INSERT INTO "matches" VALUES(16,'reversi',6,'live',1,NULL,NULL,NULL,0,0,'{"options":{"size":8},"mode":{"number":0},"history":{"head":[0,[0,0]]},"due":[0],"help":{"used":true,"advice":["f5"],"par":["f5"]}}',1.80000022684999704362e+09,NULL,'learning',NULL,NULL,NULL,0);
INSERT INTO "matches" VALUES(17,'gomoku',4,'live',2,NULL,NULL,1.80000054614999675751e+09,0,0,'{"options":{"size":15,"words":["renju","swap2"]},"mode":{},"history":{"head":[2,[1,0]]},"due":[0],"timing":{"clock":{"control":{"minutes":5,"increment":3},"left":[300.0,null],"since":2,"allowed":300.0}},"challenge":{"seat":0}}',1.80000024309999680522e+09,NULL,'casual',NULL,NULL,300.0,0);
INSERT INTO "matches" VALUES(18,'battleship',3,'challenge',0,NULL,NULL,1.80000027309999680522e+09,0,0,'{"options":{"size":10},"mode":{"strangers":true},"history":{"head":[0,[0,0]]},"timing":{"clock":{"control":{"minutes":5,"increment":3}}},"challenge":{"seat":0}}',1.80000024309999680522e+09,NULL,'invited',NULL,NULL,NULL,1);
INSERT INTO "matches" VALUES(19,'gomoku',1,'closed',1,5,NULL,NULL,0,0,'{"options":{"size":15},"mode":{},"history":{"head":[0,[0,0]]},"challenge":{"seat":0},"result":{"ending":"declined"}}',1.80000024379999685282e+09,NULL,'casual',NULL,NULL,NULL,0);
CREATE TABLE members (
	chat_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	CONSTRAINT pk_members PRIMARY KEY (chat_id, player_id), 
	CONSTRAINT fk_members_chat_id FOREIGN KEY(chat_id) REFERENCES chats (id), 
	CONSTRAINT fk_members_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "members" VALUES(1,2);
INSERT INTO "members" VALUES(3,5);
INSERT INTO "members" VALUES(4,4);
INSERT INTO "members" VALUES(4,2);
INSERT INTO "members" VALUES(4,1);
INSERT INTO "members" VALUES(6,1);
CREATE TABLE missed_chances (
	player_id INTEGER NOT NULL, 
	game TEXT NOT NULL, 
	code TEXT NOT NULL, 
	problem TEXT NOT NULL, 
	found_at DOUBLE NOT NULL, 
	CONSTRAINT pk_missed_chances PRIMARY KEY (player_id, game, code), 
	CONSTRAINT fk_missed_chances_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "missed_chances" VALUES(2,'gomoku','e8d8f8k5g8k6h9k7h10c12','e8d8f8k5g8k6h9k7h10c12 win 940 h8 i8 h7 h6 h11',1.80000008324999880788e+09);
CREATE TABLE pairings (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	tournament_id INTEGER NOT NULL, 
	round INTEGER NOT NULL, 
	first INTEGER NOT NULL, 
	second INTEGER, 
	match_id INTEGER, 
	verdict TEXT, 
	corrected BOOLEAN NOT NULL, 
	settled BOOLEAN NOT NULL, 
	lag DOUBLE NOT NULL, 
	time_left DOUBLE NOT NULL, 
	CONSTRAINT fk_pairings_tournament_id FOREIGN KEY(tournament_id) REFERENCES tournaments (id), 
	CONSTRAINT fk_pairings_first FOREIGN KEY(first) REFERENCES players (id), 
	CONSTRAINT fk_pairings_second FOREIGN KEY(second) REFERENCES players (id), 
	CONSTRAINT uq_pairings_match_id UNIQUE (match_id), 
	CONSTRAINT fk_pairings_match_id FOREIGN KEY(match_id) REFERENCES matches (id)
);
INSERT INTO "pairings" VALUES(1,1,0,4,2,5,NULL,0,0,0.0,3.59765000009536743165e+03);
CREATE TABLE players (
	id INTEGER NOT NULL, 
	platform TEXT NOT NULL, 
	user_id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	username TEXT, 
	client_language TEXT NOT NULL, 
	chosen_language TEXT, 
	sizes JSON NOT NULL, nicknames JSON DEFAULT '{}' NOT NULL, levels JSON DEFAULT '{}' NOT NULL, 
	CONSTRAINT pk_players PRIMARY KEY (id), 
	CONSTRAINT uq_players_platform_user_id UNIQUE (platform, user_id)
);
INSERT INTO "players" VALUES(1,'telegram','5000000002','Fox','fox','en',NULL,'{}','{}','{}');
INSERT INTO "players" VALUES(2,'telegram','5000000006','Hare','hare','en',NULL,'{}','{}','{}');
INSERT INTO "players" VALUES(3,'','forgotten 3','',NULL,'en',NULL,'{}','{}','{}');
INSERT INTO "players" VALUES(4,'telegram','5000000003','Owl','owl','en',NULL,'{}','{}','{}');
INSERT INTO "players" VALUES(5,'telegram','5000000004','Elk','elk','en',NULL,'{}','{}','{}');
CREATE TABLE presses (
	player_id INTEGER NOT NULL, 
	message TEXT NOT NULL, 
	match_id INTEGER, 
	layout TEXT NOT NULL, 
	place TEXT NOT NULL, 
	on_cell BOOLEAN NOT NULL, 
	at DOUBLE NOT NULL, 
	CONSTRAINT pk_presses PRIMARY KEY (player_id)
);
INSERT INTO "presses" VALUES(1,'4 22',17,'a5','36e m.h8',1,1.80000024074999690057e+09);
INSERT INTO "presses" VALUES(5,'1 17',19,'b6','1g withdraw.no',0,1.80000024379999685282e+09);
CREATE TABLE ratings (
	player_id INTEGER NOT NULL, 
	game TEXT NOT NULL, 
	mu DOUBLE NOT NULL, 
	sigma DOUBLE NOT NULL, 
	games INTEGER NOT NULL, 
	CONSTRAINT pk_ratings PRIMARY KEY (player_id, game), 
	CONSTRAINT fk_ratings_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "ratings" VALUES(2,'gomoku',2.03437025114738432316e+01,7.82288719288111,2);
INSERT INTO "ratings" VALUES(5,'reversi tactics',2.19447105140256724107e+01,7.91244663257666314137e+00,1);
INSERT INTO "ratings" VALUES(1,'reversi',2.76353894931404973087e+01,8.06590141354368,1);
INSERT INTO "ratings" VALUES(4,'reversi',2.23646105068595026912e+01,8.06590141354368,1);
CREATE TABLE receivers (
	platform TEXT NOT NULL, 
	shard INTEGER NOT NULL, 
	total INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	CONSTRAINT pk_receivers PRIMARY KEY (platform, shard)
);
INSERT INTO "receivers" VALUES('telegram',0,1,1.80000024614999675747e+09);
CREATE TABLE records (
	chat_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	game TEXT NOT NULL, 
	size INTEGER NOT NULL, 
	variant TEXT NOT NULL, 
	score INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	CONSTRAINT pk_records PRIMARY KEY (chat_id, player_id, game, size, variant), 
	CONSTRAINT fk_records_chat_id FOREIGN KEY(chat_id) REFERENCES chats (id), 
	CONSTRAINT fk_records_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "records" VALUES(4,1,'bandera',3,'',6,1.80000015049999809264e+09);
CREATE TABLE removals (
	board_id INTEGER NOT NULL, 
	turns INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	CONSTRAINT pk_removals PRIMARY KEY (board_id), 
	CONSTRAINT fk_removals_board_id FOREIGN KEY(board_id) REFERENCES boards (id) ON DELETE CASCADE
);
INSERT INTO "removals" VALUES(37,2,1.80000030379999685289e+09);
CREATE TABLE results (
	match_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	game TEXT NOT NULL, 
	opponent_id INTEGER, 
	level INTEGER, 
	fate TEXT NOT NULL, 
	assisted BOOLEAN NOT NULL, 
	rated BOOLEAN NOT NULL, 
	at DOUBLE NOT NULL, 
	CONSTRAINT pk_results PRIMARY KEY (match_id, player_id), 
	CONSTRAINT fk_results_match_id FOREIGN KEY(match_id) REFERENCES matches (id), 
	CONSTRAINT fk_results_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT fk_results_opponent_id FOREIGN KEY(opponent_id) REFERENCES players (id)
);
INSERT INTO "results" VALUES(1,2,'gomoku',3,NULL,'lost',0,1,1.80000006779999899859e+09);
INSERT INTO "results" VALUES(3,2,'gomoku',3,NULL,'lost',0,1,1.80000010834999847417e+09);
INSERT INTO "results" VALUES(6,1,'bandera',NULL,NULL,'won',0,0,1.80000015049999809264e+09);
INSERT INTO "results" VALUES(10,1,'reversi',4,NULL,'won',0,1,1.80000019624999737736e+09);
INSERT INTO "results" VALUES(10,4,'reversi',1,NULL,'lost',0,1,1.80000019624999737736e+09);
CREATE TABLE reviews (
	match_id INTEGER NOT NULL, 
	asked_at DOUBLE NOT NULL, 
	findings TEXT, asker_id INTEGER, 
	CONSTRAINT pk_reviews PRIMARY KEY (match_id), 
	CONSTRAINT fk_reviews_match_id FOREIGN KEY(match_id) REFERENCES matches (id)
);
INSERT INTO "reviews" VALUES(1,1.80000007084999895101e+09,'{"chances":[0.815,0.815,0.819,0.779,0.997,0.993,0.998,0.998,0.999,0.0,1.0,0.0],"mistakes":[{"number":11,"seat":0,"played":"g9","better":"h8","before":1.0,"after":0.0},{"number":10,"seat":1,"played":"c12","better":"k8","before":1.0,"after":0.0},{"number":9,"seat":0,"played":"h10","better":"k8","before":0.999,"after":0.0},{"number":4,"seat":1,"played":"k5","better":"f7","before":0.221,"after":0.003}],"best":["e8","f7","g9","f7","f9","e7","h9","k4","k8","k8","h8"]}',NULL);
INSERT INTO "reviews" VALUES(3,1.80000011139999842642e+09,'{"chances":[0.833,0.833,0.994],"mistakes":[{"number":2,"seat":1,"played":"a1","better":"i9","before":0.167,"after":0.006}],"best":["h8","i9"]}',NULL);
INSERT INTO "reviews" VALUES(4,1.80000011984999823575e+09,'{"chances":[0.831,0.831,0.995,0.995,0.999,0.999],"mistakes":[{"number":2,"seat":1,"played":"a1","better":"i9","before":0.169,"after":0.005}],"best":["h8","i9","h9","h10","h10"]}',NULL);
CREATE TABLE seats (
	match_id INTEGER NOT NULL, 
	seat INTEGER NOT NULL, 
	player_id INTEGER, 
	level INTEGER, 
	touched_at DOUBLE NOT NULL, touched_in INTEGER, on_web BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_seats PRIMARY KEY (match_id, seat), 
	CONSTRAINT fk_seats_match_id FOREIGN KEY(match_id) REFERENCES matches (id), 
	CONSTRAINT fk_seats_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "seats" VALUES(1,0,2,NULL,1.80000006779999899859e+09,1,0);
INSERT INTO "seats" VALUES(1,1,3,NULL,1.80000005559999918941e+09,1,0);
INSERT INTO "seats" VALUES(2,0,5,NULL,1.80000008494999885564e+09,3,0);
INSERT INTO "seats" VALUES(2,1,NULL,5,1.80000008424999880787e+09,NULL,0);
INSERT INTO "seats" VALUES(3,0,2,NULL,1.80000010834999847417e+09,1,0);
INSERT INTO "seats" VALUES(3,1,3,NULL,1.80000009919999861716e+09,1,0);
INSERT INTO "seats" VALUES(4,0,NULL,NULL,1.80000011984999823575e+09,NULL,0);
INSERT INTO "seats" VALUES(4,1,NULL,NULL,1.80000011984999823575e+09,NULL,0);
INSERT INTO "seats" VALUES(5,0,4,NULL,1.80000013269999814035e+09,2,0);
INSERT INTO "seats" VALUES(5,1,2,NULL,1.80000013339999818794e+09,5,0);
INSERT INTO "seats" VALUES(6,0,1,NULL,1.80000015049999809264e+09,4,0);
INSERT INTO "seats" VALUES(7,0,1,NULL,1.80000015354999804489e+09,6,0);
INSERT INTO "seats" VALUES(8,0,1,NULL,1.80000015524999809266e+09,6,0);
INSERT INTO "seats" VALUES(8,1,NULL,1,1.80000015354999804489e+09,NULL,0);
INSERT INTO "seats" VALUES(9,0,1,NULL,1.8000001626999979019e+09,4,0);
INSERT INTO "seats" VALUES(9,1,4,NULL,1.80000016879999780649e+09,4,0);
INSERT INTO "seats" VALUES(10,0,1,NULL,1.80000018404999756809e+09,4,0);
INSERT INTO "seats" VALUES(10,1,4,NULL,1.80000019624999737736e+09,4,0);
INSERT INTO "seats" VALUES(11,0,1,NULL,1.80000021234999728206e+09,NULL,0);
INSERT INTO "seats" VALUES(11,1,4,NULL,1.80000021844999718665e+09,4,0);
INSERT INTO "seats" VALUES(12,0,1,NULL,1.8000002207999970913e+09,4,0);
INSERT INTO "seats" VALUES(12,1,NULL,NULL,1.8000002207999970913e+09,NULL,0);
INSERT INTO "seats" VALUES(13,0,1,NULL,1.80000022454999709133e+09,6,0);
INSERT INTO "seats" VALUES(14,0,1,NULL,1.80000022484999704355e+09,6,0);
INSERT INTO "seats" VALUES(14,1,NULL,NULL,1.80000022484999704355e+09,NULL,0);
INSERT INTO "seats" VALUES(15,0,1,NULL,1.80000022584999704363e+09,6,0);
INSERT INTO "seats" VALUES(15,1,NULL,5,1.80000022584999704363e+09,NULL,0);
INSERT INTO "seats" VALUES(16,0,1,NULL,1.80000022684999704362e+09,6,0);
INSERT INTO "seats" VALUES(16,1,NULL,1,1.80000022684999704362e+09,NULL,0);
INSERT INTO "seats" VALUES(17,0,1,NULL,1.80000024074999690057e+09,4,0);
INSERT INTO "seats" VALUES(17,1,4,NULL,1.80000023464999699598e+09,NULL,0);
INSERT INTO "seats" VALUES(18,0,5,NULL,1.80000024309999680522e+09,3,0);
INSERT INTO "seats" VALUES(18,1,NULL,NULL,1.80000024309999680522e+09,NULL,0);
INSERT INTO "seats" VALUES(19,0,1,NULL,1.80000024309999680522e+09,1,0);
INSERT INTO "seats" VALUES(19,1,NULL,NULL,1.80000024309999680522e+09,NULL,0);
CREATE TABLE summaries (
	match_id INTEGER NOT NULL, 
	details TEXT NOT NULL, 
	CONSTRAINT pk_summaries PRIMARY KEY (match_id), 
	CONSTRAINT fk_summaries_match_id FOREIGN KEY(match_id) REFERENCES matches (id)
);
INSERT INTO "summaries" VALUES(1,'{"tally":{"wins":[0,1],"draws":0,"changes":[{"rating":1421,"gain":-79,"provisional":true},{"rating":1579,"gain":79,"provisional":true}]}}');
INSERT INTO "summaries" VALUES(2,'{"rating":{"rating":1408,"gain":-92,"provisional":true}}');
INSERT INTO "summaries" VALUES(3,'{"tally":{"wins":[0,2],"draws":0,"changes":[{"rating":1360,"gain":-61,"provisional":true},{"rating":1640,"gain":61,"provisional":true}]}}');
INSERT INTO "summaries" VALUES(6,'{"player_record":true,"chat_record":true}');
INSERT INTO "summaries" VALUES(10,'{"tally":{"wins":[1,0],"draws":0,"changes":[{"rating":1579,"gain":79,"provisional":true},{"rating":1421,"gain":-79,"provisional":true}]}}');
CREATE TABLE tactic_ratings (
	game TEXT NOT NULL, 
	code TEXT NOT NULL, 
	mu DOUBLE NOT NULL, 
	sigma DOUBLE NOT NULL, 
	games INTEGER NOT NULL, 
	CONSTRAINT pk_tactic_ratings PRIMARY KEY (game, code)
);
INSERT INTO "tactic_ratings" VALUES('reversi','387161754d3f0701.e9e8ab2c0f87c.0.b7',2.61000997339259619431e+01,4.94716823716429310309e+00,1);
CREATE TABLE tactics_seen (
	player_id INTEGER NOT NULL, 
	game TEXT NOT NULL, 
	code TEXT NOT NULL, 
	dealt_at DOUBLE NOT NULL, 
	CONSTRAINT pk_tactics_seen PRIMARY KEY (player_id, game, code), 
	CONSTRAINT fk_tactics_seen_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "tactics_seen" VALUES(5,'reversi','387161754d3f0701.e9e8ab2c0f87c.0.b7',1.80000008424999880787e+09);
INSERT INTO "tactics_seen" VALUES(1,'reversi','7f2ffdf1f1b0207e.10020e0e4f1e00.0.b2',1.80000022584999704363e+09);
CREATE TABLE tombstones (
	digest TEXT NOT NULL, 
	value BIGINT NOT NULL, 
	until DOUBLE NOT NULL, 
	CONSTRAINT pk_tombstones PRIMARY KEY (digest)
);
INSERT INTO "tombstones" VALUES('a210a4bdea81180520aa963628eb7db319a94e2abfaf017e3af59a90f36845f9',38,1.80008651444999837878e+09);
INSERT INTO "tombstones" VALUES('e10e190188c7befca01bb6d21d4d7175a68b5f793be20f112f60e1859b8ce8dc',1,1.80008664309999680524e+09);
INSERT INTO "tombstones" VALUES('c0f0d292d81c09be6b49ad6775442c7491d1d0c7cdb985fe8ca280cb54a4a836',1800000303,1.80008664379999685284e+09);
INSERT INTO "tombstones" VALUES('62d1b005cdc704779d4406bb9e1ffb6af559118edab2d1fb8a7e977d3639b946',0,1800000846.0);
CREATE TABLE tournaments (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	message_id INTEGER NOT NULL, 
	organiser_id INTEGER NOT NULL, 
	origin TEXT, 
	terms TEXT NOT NULL, 
	own_boards BOOLEAN NOT NULL, 
	opened_at DOUBLE NOT NULL, 
	deadline DOUBLE, 
	stage TEXT NOT NULL, 
	round INTEGER NOT NULL, 
	rounds INTEGER NOT NULL, 
	stale BOOLEAN NOT NULL, 
	drawn_at DOUBLE NOT NULL, 
	look_at DOUBLE, 
	CONSTRAINT uq_tournaments_message_id UNIQUE (message_id), 
	CONSTRAINT fk_tournaments_message_id FOREIGN KEY(message_id) REFERENCES boards (id), 
	CONSTRAINT fk_tournaments_organiser_id FOREIGN KEY(organiser_id) REFERENCES players (id), 
	CONSTRAINT uq_tournaments_origin UNIQUE (origin)
);
INSERT INTO "tournaments" VALUES(1,11,1,'telegram:5000000000:42:1800000120','{"game":"reversi","options":{"size":8,"words":[]},"format":"arena","clock":{"minutes":10,"increment":5},"length":3600,"rated":true}',1,1.80000012084999823575e+09,1.80000372764999818806e+09,'playing',0,0,0,1.80000020164999723426e+09,1.80000026164999723434e+09);
INSERT INTO "tournaments" VALUES(2,33,1,'telegram:5000000000:77:1800000227','{"game":"gomoku","options":{"size":15,"words":["swap2","standard"]},"format":"swiss","clock":{"minutes":3,"increment":2},"length":3,"rated":true}',1,1.80000022784999704362e+09,NULL,'open',0,0,0,1.80000022784999704362e+09,1.80120982784999704362e+09);
CREATE TABLE unsearched_games (
	match_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	CONSTRAINT pk_unsearched_games PRIMARY KEY (match_id, player_id), 
	CONSTRAINT fk_unsearched_games_match_id FOREIGN KEY(match_id) REFERENCES matches (id) ON DELETE CASCADE, 
	CONSTRAINT fk_unsearched_games_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "unsearched_games" VALUES(3,2);
CREATE TABLE web_sessions (
	board_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	link TEXT, 
	token TEXT, 
	until DOUBLE NOT NULL, 
	CONSTRAINT pk_web_sessions PRIMARY KEY (board_id), 
	CONSTRAINT fk_web_sessions_board_id FOREIGN KEY(board_id) REFERENCES boards (id) ON DELETE CASCADE, 
	CONSTRAINT fk_web_sessions_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT uq_web_sessions_link UNIQUE (link), 
	CONSTRAINT uq_web_sessions_token UNIQUE (token)
);
INSERT INTO "web_sessions" VALUES(38,1,NULL,'02e228187510956e7ac9b85ad60e3584ed4aa9eb6a469ac151e52eec9c0dce18',1.80008664614999675749e+09);
CREATE INDEX ix_matches_chat_id ON matches (chat_id);
CREATE INDEX ix_matches_hosted ON matches (host_id) WHERE host_id IS NOT NULL;
CREATE INDEX ix_matches_thinking ON matches (id) WHERE computer_due;
CREATE INDEX ix_matches_waiting ON matches (wake_at) WHERE wake_at IS NOT NULL;
CREATE INDEX ix_matches_without_par ON matches (id) WHERE par_due;
CREATE INDEX ix_records_player_id ON records (player_id);
CREATE INDEX ix_seats_player_id ON seats (player_id);
CREATE INDEX ix_matches_unfinished ON matches (chat_id) WHERE status IN ('challenge', 'live');
CREATE INDEX ix_chats_owner_id ON chats (owner_id);
CREATE INDEX ix_matches_inviting ON matches (code) WHERE code IS NOT NULL;
CREATE INDEX ix_members_player_id ON members (player_id);
CREATE INDEX ix_results_player_id_opponent_id ON results (player_id, opponent_id);
CREATE INDEX ix_reviews_wanted ON reviews (asked_at) WHERE findings IS NULL;
CREATE INDEX ix_matches_challenged ON matches (invitee_id) WHERE invitee_id IS NOT NULL;
CREATE INDEX ix_boards_message ON boards (message);
CREATE INDEX ix_boards_behind ON boards (id) WHERE revision > shown;
CREATE INDEX ix_boards_chat_id_message ON boards (chat_id, message);
CREATE INDEX ix_web_sessions_player_id ON web_sessions (player_id);
CREATE INDEX ix_web_sessions_until ON web_sessions (until);
CREATE INDEX ix_matches_clocked ON matches (wake_at) WHERE allowed IS NOT NULL;
CREATE INDEX ix_matches_queued ON matches (id) WHERE queued;
CREATE INDEX ix_entrants_player_id ON entrants (player_id);
CREATE INDEX ix_entrants_note_id ON entrants (note_id);
CREATE INDEX ix_pairings_tournament_id ON pairings (tournament_id);
CREATE INDEX ix_tournaments_unfinished ON tournaments (look_at) WHERE look_at IS NOT NULL;
CREATE INDEX ix_pairings_unsettled ON pairings (tournament_id) WHERE NOT settled;
CREATE INDEX ix_removals_at ON removals (at);
CREATE INDEX ix_blocks_blocked_id ON blocks (blocked_id);
CREATE INDEX ix_blocks_digest ON blocks (digest);
CREATE INDEX ix_daily_reminders_at ON daily_reminders (at);
CREATE INDEX ix_chats_server ON chats (server);
CREATE INDEX ix_daily_attempts_game_day_size_taps ON daily_attempts (game, day, size, taps);
CREATE INDEX ix_matches_closed ON matches (id) WHERE status = 'closed';
CREATE INDEX ix_archive_match_id ON archive (match_id);
CREATE INDEX ix_archive_by_game ON archive (player_id, game, match_id);
CREATE INDEX ix_archive_by_opponent ON archive (player_id, opponent_id, match_id);
CREATE INDEX ix_archive_by_opponent_and_game ON archive (player_id, opponent_id, game, match_id);
CREATE INDEX ix_archive_by_chat ON archive (chat_id, player_id, match_id);
CREATE INDEX ix_archive_by_chat_and_game ON archive (chat_id, player_id, game, match_id);
CREATE INDEX ix_archive_live ON archive (player_id) WHERE live;
CREATE INDEX ix_boards_read ON boards (reader_id) WHERE reader_id IS NOT NULL;
CREATE INDEX ix_boards_match_id_chat_id ON boards (match_id, chat_id);
CREATE INDEX ix_results_player_id_at ON results (player_id, at);
CREATE INDEX ix_chats_with_inline_address ON chats (inline_address) WHERE inline_address IS NOT NULL;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('boards',38);
INSERT INTO "sqlite_sequence" VALUES('matches',19);
INSERT INTO "sqlite_sequence" VALUES('tournaments',2);
INSERT INTO "sqlite_sequence" VALUES('pairings',1);
COMMIT;
